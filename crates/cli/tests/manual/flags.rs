//! The manual against `--help`.

use crate::page::Page;
use crate::support::Desk;
use std::collections::{BTreeMap, BTreeSet};

type Flags = BTreeSet<String>;

/// The long flags in the spans of code in `text`, but for those of other programs.
fn named(text: &str) -> Flags {
    let spans = text.split('`').skip(1).step_by(2);
    let is_foreign = |span: &str| {
        span.contains("cargo ")
            || ["tmx", "--target-dir"]
                .iter()
                .any(|start| span.starts_with(start))
    };
    let words = spans
        .filter(|span| !is_foreign(span))
        .flat_map(|span| span.split(|c: char| !c.is_alphanumeric() && c != '-'));
    let is_flag = |word: &&str| {
        word.starts_with("--") && word.contains(char::is_alphabetic) && *word != "--help"
    };
    words.filter(is_flag).map(String::from).collect()
}

/// The flags of each command at or below `command`, by its words. `--output` stands for `-o`.
fn helped(command: &str) -> BTreeMap<String, Flags> {
    let help = Desk::new().run(format!("{command} -h").trim()).success();
    if let Some((_, list)) = help.split_once("\nCommands:\n") {
        let names = list
            .lines()
            .map_while(|line| line.split_whitespace().next());
        let names = names.filter(|&name| name != "help");
        return names
            .flat_map(|name| helped(format!("{command} {name}").trim()))
            .collect();
    }
    let flags = help
        .lines()
        .filter_map(|line| line.trim_start().split([' ', '[']).next());
    let flags = flags
        .filter(|word| word.starts_with("--"))
        .map(String::from);
    BTreeMap::from([(command.to_owned(), flags.collect())])
}

#[test]
fn the_page_of_commands_has_each_command_with_exactly_its_flags() {
    let page = Page::open("docs/commands.md").prose;
    let row = |start: &str| {
        let row = page.lines().find(|line| line.starts_with(start));
        row.unwrap_or_else(|| panic!("no row starts with {start}"))
    };
    for (command, flags) in helped("") {
        let cell = row(&format!("| `{command} ")).split(" | ").nth(1).unwrap();
        let groups = cell.split('*').skip(1).step_by(2);
        let shared = groups.flat_map(|group| named(row(&format!("| *{group}*"))));
        let listed = Flags::from_iter(named(cell).into_iter().chain(shared));
        assert_eq!(listed, flags, "{command}");
    }
}

#[test]
fn every_flag_that_the_manual_names_exists() {
    let mut known = Flags::from_iter(helped("").into_values().flatten());
    known.extend(["--output", "--version"].map(String::from));
    // The benchmarks have flags of their own.
    for page in Page::all()
        .iter()
        .filter(|page| !page.path.ends_with("performance.md"))
    {
        let unknown = &named(&page.prose) - &known;
        assert!(unknown.is_empty(), "{:?} names {unknown:?}", page.path);
    }
}
