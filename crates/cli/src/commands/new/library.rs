//! Where a new project takes tilewright from.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use tilewright::{Error, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The folder of this program's crate when it was compiled. It may be gone.
const BUILT_IN: &str = env!("CARGO_MANIFEST_DIR");

/// The crates that `tilewright` is made of, as `tilewright-NAME`.
const PARTS: &[&str] = &[
    "app", "draw", "go", "gpu", "level", "macros", "pixel", "scene", "text",
];

#[derive(Debug, PartialEq)]
pub enum Library {
    /// The folder of the crate, in a checkout.
    Checkout(PathBuf),
    /// A folder in which the `.crate` files were unpacked.
    Packages(PathBuf),
    Git {
        url: String,
        commit: Option<String>,
    },
    Registry,
}

/// TOML's strings are escaped as JSON's are.
fn quoted(text: impl Into<String>) -> Value {
    Value::String(text.into())
}

fn by_path(folder: &Path) -> String {
    format!("{{ path = {} }}", quoted(folder.to_string_lossy()))
}

impl Library {
    /// What `--library` names.
    pub fn at(place: &str) -> Result<Self> {
        let git = |url| Ok(Self::Git { url, commit: None });
        if place.contains("://") {
            return git(place.to_owned());
        }
        // Cargo does not take git's short form of an SSH address.
        if let Some((host, path)) = place.split_once(':').filter(|_| place.starts_with("git@")) {
            return git(format!("ssh://{host}/{path}"));
        }
        Self::in_folder(Path::new(place)).ok_or_else(|| {
            Error::new("this is no checkout of tilewright: it has no crates/tilewright")
                .in_file(place)
        })
    }

    /// Where this program came from.
    pub fn own() -> Option<Self> {
        let record = std::env::current_exe().ok().and_then(|program| {
            fs::read_to_string(program.parent()?.with_file_name(".crates2.json")).ok()
        });
        let mut around = Path::new(BUILT_IN).ancestors().skip(1).take(2);
        record
            .and_then(|record| Self::installed_from(&record))
            .or_else(|| around.find_map(Self::in_folder))
    }

    /// `cargo install` records each program beside its `bin` as `NAME VERSION (KIND+URL#COMMIT)`.
    fn installed_from(record: &str) -> Option<Self> {
        let record: Value = serde_json::from_str(record).ok()?;
        let start = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
        let mut installs = record["installs"].as_object()?.keys();
        let source = installs.find_map(|id| id.strip_prefix(&start)?.strip_suffix(')'))?;
        match source.split_once('+')? {
            ("git", place) => {
                let (url, commit) = place.rsplit_once('#')?;
                Some(Self::Git {
                    url: url.split('?').next()?.to_owned(),
                    commit: Some(commit.to_owned()),
                })
            }
            ("registry", _) => Some(Self::Registry),
            _ => None,
        }
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let library = |folder: PathBuf| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
            let is_named = manifest.lines().any(|line| line == "name = \"tilewright\"");
            fs::canonicalize(folder).ok().filter(|_| is_named)
        };
        if let Some(package) = library(folder.join(format!("tilewright-{VERSION}"))) {
            return Some(Self::Packages(package.parent()?.to_owned()));
        }
        [folder.join("crates/tilewright"), folder.to_owned()]
            .into_iter()
            .find_map(library)
            .map(Self::Checkout)
    }

    /// What follows `tilewright =` in the project's dependencies.
    pub fn dependency(&self) -> String {
        match self {
            Self::Checkout(folder) => by_path(folder),
            // Packages name each other by version alone.
            Self::Packages(folder) => {
                let package = |name: &str| by_path(&folder.join(format!("{name}-{VERSION}")));
                let names = PARTS.iter().map(|part| format!("tilewright-{part}"));
                let patches = names.map(|name| format!("\n{name} = {}", package(&name)));
                let patches = String::from_iter(patches);
                format!("{}\n\n[patch.crates-io]{patches}", package("tilewright"))
            }
            Self::Git { url, commit } => {
                let commit = commit.iter().map(|id| format!(", rev = {}", quoted(id)));
                format!("{{ git = {}{} }}", quoted(url), String::from_iter(commit))
            }
            Self::Registry => quoted(VERSION).to_string(),
        }
    }

    /// The versions that the library was tested with, for the project to start from.
    pub fn lock_file(&self) -> Option<Vec<u8>> {
        let source = match self {
            Self::Checkout(folder) => folder,
            _ => Path::new(BUILT_IN),
        };
        ["Cargo.lock", "../../Cargo.lock"]
            .iter()
            .find_map(|name| fs::read(source.join(name)).ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dependency(source: &str) -> Option<String> {
        let record = serde_json::json!({"installs": {
            "ripgrep 14.0.0 (git+https://example.com/ripgrep#0123)": {},
            format!("tilewright-cli {VERSION} ({source})"): {},
        }});
        Library::installed_from(&record.to_string()).map(|library| library.dependency())
    }

    #[test]
    fn an_installed_program_names_the_library_of_its_own_source() {
        assert_eq!(
            dependency("git+https://example.com/t?branch=main#abc123").unwrap(),
            r#"{ git = "https://example.com/t", rev = "abc123" }"#
        );
        assert_eq!(
            dependency("registry+https://example.com/index").unwrap(),
            format!("\"{VERSION}\"")
        );
        assert_eq!(dependency("path+file:///tilewright/crates/cli"), None);
    }
}
