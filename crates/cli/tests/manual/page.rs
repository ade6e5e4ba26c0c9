//! The repository's Markdown, as prose and fenced blocks.

use std::path::PathBuf;
use tilewright_rig::root;

pub struct Page {
    /// From the repository's root.
    pub path: PathBuf,
    /// All that is in no block.
    pub prose: String,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub language: String,
    /// The comment on the line above: `from PATH`, `write PATH` or `append PATH`.
    note: String,
    pub text: String,
}

impl Block {
    /// The path in its note, if that starts with `verb`.
    pub fn noted(&self, verb: &str) -> Option<&str> {
        self.note.strip_prefix(verb)?.strip_prefix(' ')
    }
}

impl Page {
    pub fn open(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let text = std::fs::read_to_string(root().join(&path)).unwrap();
        let (mut lines, mut prose, mut blocks) = (text.lines(), String::new(), Vec::new());
        while let Some(line) = lines.next() {
            let Some(language) = line.strip_prefix("```") else {
                prose.extend([line, "\n"]);
                continue;
            };
            let above = prose.lines().last().unwrap_or_default();
            let note = above.strip_prefix("<!-- ").unwrap_or_default();
            let inside = lines.by_ref().take_while(|&line| line != "```");
            blocks.push(Block {
                language: language.to_owned(),
                note: note.trim_end_matches(" -->").to_owned(),
                text: inside.flat_map(|line| [line, "\n"]).collect(),
            });
        }
        Self {
            path,
            prose,
            blocks,
        }
    }

    pub fn all() -> Vec<Self> {
        let walk = |folder| walkdir::WalkDir::new(root().join(folder)).max_depth(2);
        let found = walk("docs").into_iter().chain(walk("games"));
        found
            .map(|found| found.unwrap().into_path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
            .map(|path| Self::open(path.strip_prefix(root()).unwrap()))
            .chain([Self::open("README.md")])
            .collect()
    }
}
