//! The arguments that say which game to play, and checking them against the rules.

use std::path::Path;

use super::failure::{Done, Failure, wrong_call};
use crate::app::Launch;
use crate::engine::Spec;
use crate::journal::{Session, Setup};
use crate::script::{Console, Options, Script, Source};
use crate::store::Folders;
use crate::text::suggest;

#[derive(clap::Args)]
pub struct OptionArguments {
    /// Set one of the rule set's options
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,
}

impl OptionArguments {
    pub fn options(&self) -> Options {
        self.set.iter().cloned().collect()
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or("write it as NAME=VALUE, such as level=5")
}

#[derive(clap::Args)]
pub struct GameArguments {
    /// Seed the game, to get the same pieces again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Deal these shapes first, in order
    #[arg(long, value_name = "I,T,O", value_delimiter = ',')]
    pieces: Vec<String>,
    #[command(flatten)]
    options: OptionArguments,
}

impl GameArguments {
    pub fn launch(&self) -> Launch {
        let pieces =
            self.pieces.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();
        Launch { seed: self.seed, pieces, options: self.options.options(), bot: false }
    }
}

/// A missing path is a fault of the files, and an unknown name one of the call.
pub fn find(rules: &Path) -> Done<Source> {
    let is_path = rules.extension().is_some() || rules.components().count() > 1 || rules.exists();
    let mods = Folders::of_user().map(|folders| folders.mods());
    Source::find(rules, mods.as_deref()).map_err(if is_path { Failure::Fault } else { Failure::WrongCall })
}

/// The default is the built-in, whatever the current folder holds.
pub fn find_or_default(rules: Option<&Path>) -> Done<Source> {
    rules.map_or_else(|| Ok(Source::builtin("classic").expect("it is embedded")), find)
}

pub fn check_choices(spec: &Spec, pieces: &[String], options: &Options) -> Done {
    if let Some(name) = pieces.iter().find(|name| spec.shape(name).is_none()) {
        return Err(wrong_call(
            format!("--pieces: there is no shape called \"{name}\""),
            suggest(name, &spec.shape_names()),
        ));
    }
    let rules = &spec.presentation.name;
    let known = &spec.presentation.options;
    for (name, value) in options {
        let unknown = || {
            wrong_call(
                format!("--set: {rules} has no option called \"{name}\""),
                suggest(name, &Vec::from_iter(known.keys())),
            )
        };
        let setting = known.get(name).ok_or_else(unknown)?;
        if setting.parse(value).is_none() {
            return Err(wrong_call(
                format!("--set: {name} cannot be \"{value}\""),
                format!("it should be {}", setting.expected()),
            ));
        }
    }
    Ok(())
}

/// Loads the rules and begins a game.
pub fn start(source: &Source, setup: Setup, console: &Console) -> Done<Session> {
    let script = Script::from_source(source, setup.seed, console).script?;
    check_choices(script.spec(), &setup.pieces, &setup.options)?;
    Ok(Session::start(script, setup, source.into(), console).map_err(|fault| fault.within(source))?)
}

/// As one word for a POSIX shell.
pub fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_./=:,+".contains(letter));
    if is_plain && !text.is_empty() { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
