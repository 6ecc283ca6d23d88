//! The manual stays true.

use std::path::PathBuf;

use moonfall::bot::Bot;
use moonfall::input::Bindings;
use moonfall::script::builtin_names;
use moonfall::store::{Settings, SettingsFile};

use crate::support::{Dice, Home, Table, assert_mentions, in_repository, mod_of, setup};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([in_repository("README.md")]);
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repository(name)).unwrap()
}

fn blocks(text: &str, language: &str) -> Vec<String> {
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// A block that does not start by requiring rules is part of a mod of `classic`.
#[test]
fn every_lua_example_loads_and_plays() {
    let examples: Vec<String> = pages().iter().flat_map(|(_, text)| blocks(text, "lua")).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let text = if example.starts_with("local rules = require") {
            example.clone()
        } else {
            mod_of("classic", &example)
        };
        let mut dice = Dice::new(1);
        let played = Table::try_new(&text, setup("", &[])).and_then(|mut table| {
            Bot::default().play_until(&mut table.session, 40)?;
            (0..200).try_for_each(|_| table.try_play(&dice.word()))?;
            table.session.engine().rules().state().map(|_| table.session.game().lines)
        });
        assert!(played.unwrap_or_else(|fault| panic!("{example}\n{fault}")) > 0, "{example}");
    }
}

#[test]
fn the_settings_shown_are_the_defaults() {
    let [example] = &blocks(&page("docs/formats.md"), "toml")[..] else { panic!("one example is expected") };
    let home = Home::new();
    let (settings, mistakes) = SettingsFile::new(home.write("settings.toml", example)).load();
    assert_eq!(
        (Settings { keys: Default::default(), ..settings }, mistakes),
        (Settings::default(), Vec::new())
    );
    assert_mentions(&page("docs/formats.md"), &Bindings::standard_names());
}

#[test]
fn every_link_leads_somewhere_and_the_gallery_is_whole() {
    for (path, text) in pages() {
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
    builtin_names()
        .iter()
        .for_each(|name| assert_mentions(&page("docs/rule-sets.md"), &[&format!("](gallery/{name}.png)")]));
}
