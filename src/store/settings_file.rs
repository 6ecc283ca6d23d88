//! Settings as a TOML file that a person also edits.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::PathBuf;

use toml_edit::{Array, Document, Item, Value};

use super::{NUMBERS, SWITCHES, Settings, write_atomically};
use crate::input::{Bindings, ChosenKey};
use crate::key::Key;
use crate::text::suggest;

const MAX_BYTES: u64 = 1 << 20;
const KEY_TABLES: [&str; 2] = ["keys", "mod_keys"];

pub struct SettingsFile {
    path: PathBuf,
}

impl SettingsFile {
    pub fn new(path: PathBuf) -> SettingsFile {
        SettingsFile { path }
    }

    /// What is missing or mistaken takes its default. Each mistake is reported with its line.
    pub fn load(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let document = match self.read() {
            Ok(document) => document,
            Err(mistake) => return (settings, vec![mistake]),
        };
        let mut mistakes = Vec::new();
        let mut report =
            |span, mistake: String| mistakes.push(self.mistake_at(document.raw(), span, &mistake));
        for (name, item) in document.iter() {
            let span = document.key(name).and_then(toml_edit::Key::span);
            let mut tables: Vec<&str> =
                NUMBERS.iter().map(|number| number.field.table).chain(["view"]).chain(KEY_TABLES).collect();
            tables.dedup();
            let (Some(table), true) = (item.as_table_like(), tables.contains(&name)) else {
                report(span, format!("\"{name}\" is not a table of settings; {}", suggest(name, &tables)));
                continue;
            };
            for (key, value) in table.iter() {
                if let Err(mistake) = apply(&mut settings, name, key, value) {
                    report(table.key(key).and_then(toml_edit::Key::span), mistake);
                }
            }
        }
        (settings, mistakes)
    }

    /// Writes what differs between `old` and `new` into the file as it now is, and keeps all else in it.
    ///
    /// # Errors
    /// A file that cannot be read is left alone.
    pub fn save(&self, old: &Settings, new: &Settings) -> Result<(), String> {
        let mut document = self.read()?.into_mut();
        let before = values(old);
        for (table, key, mut value) in values(new) {
            if before
                .iter()
                .any(|known| (known.0, &known.1, known.2.to_string()) == (table, &key, value.to_string()))
            {
                continue;
            }
            let entries = document.entry(table).or_insert_with(toml_edit::table).as_table_like_mut();
            let entries =
                entries.ok_or_else(|| format!("{}: \"{table}\" should be a table", self.path.display()))?;
            match entries.get_mut(&key) {
                Some(Item::Value(place)) => {
                    *value.decor_mut() = place.decor().clone();
                    *place = value;
                }
                _ => drop(entries.insert(&key, Item::Value(value))),
            }
        }
        let folder = self.path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let written = folder.and_then(|()| write_atomically(&self.path, document.to_string().as_bytes()));
        written.map_err(|error| format!("{}: {error}", self.path.display()))
    }

    fn read(&self) -> Result<Document<String>, String> {
        let text = match self.path.metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(String::new())
            }
            Ok(file) if !file.is_file() || file.len() > MAX_BYTES => {
                Err(io::Error::other("it is not a file of at most 1 MB"))
            }
            _ => std::fs::read_to_string(&self.path),
        };
        let text = text.map_err(|error| match error.kind() {
            ErrorKind::InvalidData => format!("{}: save it as UTF-8", self.path.display()),
            _ => format!("{}: {error}", self.path.display()),
        })?;
        Document::parse(text.clone()).map_err(|error| self.mistake_at(&text, error.span(), error.message()))
    }

    fn mistake_at(&self, text: &str, span: Option<Range<usize>>, mistake: &str) -> String {
        let line =
            1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count();
        format!("{}:{line}: {mistake}", self.path.display())
    }
}

fn apply(settings: &mut Settings, table: &str, key: &str, value: &Item) -> Result<(), String> {
    if let Some(number) = NUMBERS.iter().find(|number| (number.field.table, number.field.key) == (table, key))
    {
        let found = value
            .as_integer()
            .and_then(|whole| whole.try_into().ok())
            .filter(|whole| number.range.contains(whole));
        let (low, high) = (number.range.start(), number.range.end());
        *(number.field.place)(settings) =
            found.ok_or_else(|| format!("{key} should be a whole number from {low} to {high}"))?;
    } else if let Some(switch) = SWITCHES.iter().find(|switch| (switch.table, switch.key) == (table, key)) {
        *(switch.place)(settings) =
            value.as_bool().ok_or_else(|| format!("{key} should be true or false"))?;
    } else if table == "mod_keys" {
        settings.keys.extra.insert(key.to_owned(), read_keys(key, value)?);
    } else if table == "keys" && Bindings::standard_names().contains(&key) {
        settings.keys.standard.insert(key.to_owned(), read_keys(key, value)?);
    } else {
        let all = values(&Settings::default());
        let in_table: Vec<&str> =
            all.iter().filter(|known| known.0 == table).map(|known| &*known.1).collect();
        let known = if table == "keys" { Bindings::standard_names().to_vec() } else { in_table };
        return Err(format!("[{table}] has no \"{key}\"; {}", suggest(key, &known)));
    }
    Ok(())
}

/// One key's name, or a list of them.
fn read_keys(command: &str, item: &Item) -> Result<Vec<ChosenKey>, String> {
    let key = |value: Option<&Value>| {
        let name = value
            .and_then(Value::as_str)
            .ok_or_else(|| format!("{command} should be a list of keys, such as [\"Up\", \"X\"]"))?;
        ChosenKey::parse(name)
            .ok_or_else(|| format!("there is no key called \"{name}\"; {}", suggest(name, &Key::names())))
    };
    match item.as_array() {
        Some(list) => list.iter().map(Some).map(key).collect(),
        None => Ok(vec![key(item.as_value())?]),
    }
}

/// Every setting by table and key.
fn values(settings: &Settings) -> Vec<(&'static str, String, Value)> {
    let numbers = NUMBERS.iter().map(|number| {
        (number.field.table, number.field.key.to_owned(), i64::from(number.field.get(settings)).into())
    });
    let switches =
        SWITCHES.iter().map(|switch| (switch.table, switch.key.to_owned(), switch.get(settings).into()));
    let keys = KEY_TABLES.into_iter().zip([&settings.keys.standard, &settings.keys.extra]).flat_map(
        |(table, chosen)| {
            chosen.iter().map(move |(name, keys)| {
                (table, name.clone(), keys.iter().map(|key| key.spelling()).collect::<Array>().into())
            })
        },
    );
    numbers.chain(switches).chain(keys).collect()
}
