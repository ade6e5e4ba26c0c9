use crate::output::{self, Outcome};
use flate2::write::DeflateEncoder;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tilewright::{Error, Files, Result, printable, write_files};

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../../assets/index.html");

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's project
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The program to build, if the project has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Where the folder and the zip go [default: dist, in the project]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

/// What a program prints. Its own messages go straight to the user.
fn run(command: &mut Command) -> Result<String> {
    let program = PathBuf::from(command.get_program());
    let output = command.stderr(Stdio::inherit()).output();
    match output.map_err(|error| Error::from(error).in_file(&program))? {
        output if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        _ => Err(Error::new("this failed, for the reason above").in_file(program)),
    }
}

/// The content of files, by their paths within a folder.
type Tree = BTreeMap<PathBuf, Vec<u8>>;

fn read_tree(folder: &Path) -> Result<Tree> {
    let mut tree = Tree::new();
    for found in walkdir::WalkDir::new(folder) {
        let path = found.map_err(std::io::Error::from)?.into_path();
        if let (true, Ok(name)) = (path.is_file(), path.strip_prefix(folder)) {
            tree.insert(name.to_owned(), Files::disk().bytes(&path)?.into_owned());
        }
    }
    Ok(tree)
}

/// The files at the top of a zip, which is where itch.io looks for `index.html`.
fn zip(tree: &Tree) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (path, bytes) in tree {
        let name = path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        let (mut entry, config) = zip
            .new_file(&name)
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::best()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(zip.finish()?)
}

/// Puts `made` in `folder`, and that with all else that it holds in `archive`. Gives the size of that.
fn publish(made: Tree, folder: &Path, archive: &Path) -> Result<usize> {
    let mut files = Vec::new();
    for (name, bytes) in &made {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        files.push((path, bytes));
    }
    let mut all = read_tree(folder)?;
    all.extend(made.clone());
    let zipped = zip(&all).map_err(|error| Error::new(error.to_string()))?;
    files.push((archive.to_owned(), &zipped));
    write_files(&files).map(|()| zipped.len())
}

impl Arguments {
    pub fn run(self) -> Outcome {
        if !self.project.join("Cargo.toml").is_file() {
            return Err(Error::new(
                "this folder has no Cargo.toml; `tilewright new` makes a project",
            )
            .in_file(&self.project)
            .into());
        }
        let wasm = self.build()?;
        let dist = self
            .output
            .clone()
            .unwrap_or_else(|| self.project.join("dist"));
        let folder = dist.join(wasm.file_stem().unwrap_or_default());
        let archive = folder.with_added_extension("zip");
        let size = publish(self.bind(&wasm)?, &folder, &archive)
            .map_err(|error| error.in_file(&folder))?;
        output::print(printable(&format!(
            "wrote {} and {} ({} kB)",
            folder.display(),
            archive.display(),
            size / 1000
        )))
    }

    /// The game's files. They are made in the target folder, so that a failure leaves older ones whole.
    fn bind(&self, wasm: &Path) -> Result<Tree> {
        let scratch = tempfile::tempdir_in(wasm.with_file_name(""))?;
        run(self
            .bindgen(wasm)?
            .args([
                "--target",
                "web",
                "--no-typescript",
                "--remove-name-section",
                "--out-name",
                "game",
                "--out-dir",
            ])
            .args([scratch.path(), wasm]))?;
        let own_page = self.project.join("index.html");
        let page = match own_page.exists() {
            true => Files::disk().bytes(own_page)?.into_owned(),
            false => PAGE.into(),
        };
        let mut tree = read_tree(scratch.path())?;
        tree.insert("index.html".into(), page);
        Ok(tree)
    }

    fn cargo(&self, arguments: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&self.project).args(arguments);
        cargo
    }

    fn build(&self) -> Result<PathBuf> {
        let mut cargo = self.cargo(&[
            "build",
            "--release",
            "--target",
            TARGET,
            "--message-format",
            "json-render-diagnostics",
        ]);
        let messages = run(cargo.args(self.bin.iter().flat_map(|name| ["--bin", name])))?;
        let program = |line| {
            Some(PathBuf::from(
                serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?,
            ))
        };
        match <[PathBuf; 1]>::try_from(Vec::from_iter(messages.lines().filter_map(program))) {
            Ok([wasm]) => Ok(wasm),
            Err(all) => Err(Error::new(format!(
                "the project has {} programs; name one with --bin",
                all.len()
            ))
            .in_file(&self.project)),
        }
    }

    /// The tool in the version of the project's library: the one on the path, or else one that is built beside `wasm`.
    fn bindgen(&self, wasm: &Path) -> Result<Command> {
        let id = run(&mut self.cargo(&["pkgid", "wasm-bindgen"]))?;
        let version = id.trim().rsplit('@').next().unwrap_or_default();
        let root = wasm.with_file_name("tools");
        let own = root.join("bin/wasm-bindgen");
        let fits = |tool: &&Path| {
            run(Command::new(tool).arg("--version"))
                .is_ok_and(|said| said.split_whitespace().nth(1) == Some(version))
        };
        if let Some(tool) = [Path::new("wasm-bindgen"), &own].into_iter().find(fits) {
            return Ok(Command::new(tool));
        }
        output::remark(format_args!(
            "note: building wasm-bindgen {version} in the project's target folder, once"
        ));
        run(self
            .cargo(&[
                "install",
                "wasm-bindgen-cli",
                "--no-default-features",
                "--version",
                version,
                "--bin",
                "wasm-bindgen",
                "--root",
            ])
            .arg(root))?;
        Ok(Command::new(own))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_the_zip_cannot_be_written_the_older_game_stays() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("index.html");
        fs::write(&page, "old").unwrap();
        let made = Tree::from([("index.html".into(), PAGE.into())]);
        publish(made, folder.path(), &folder.path().join("missing/game.zip")).unwrap_err();
        assert_eq!(fs::read(page).unwrap(), b"old");
    }

    #[test]
    fn the_page_is_at_the_top_of_the_zip() {
        let folder = tempfile::tempdir().unwrap();
        let (game, zip) = (folder.path().join("game"), folder.path().join("game.zip"));
        let made = ["index.html", "snippets/a.js"].map(|name| (name.into(), PAGE.into()));
        publish(made.into(), &game, &zip).unwrap();
        let archive = rawzip::ZipArchive::from_slice(fs::read(zip).unwrap()).unwrap();
        let mut entries = archive.entries();
        for name in ["index.html", "snippets/a.js"] {
            let entry = entries.next_entry().unwrap().unwrap();
            assert_eq!(entry.file_path().as_ref(), name.as_bytes());
            let packed = archive.get_entry(entry.wayfinder()).unwrap();
            let unpacked =
                packed.verifying_reader(flate2::bufread::DeflateDecoder::new(packed.data()));
            assert_eq!(std::io::read_to_string(unpacked).unwrap(), PAGE);
        }
        assert!(entries.next_entry().unwrap().is_none());
    }
}
