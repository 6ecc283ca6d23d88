//! The arguments that say which game to play, and checking them against the rules.

use std::path::{Path, PathBuf};

use super::failure::{Done, Failure, wrong_call};
use super::stack::Stack;
use crate::app::Launch;
use crate::engine::Spec;
use crate::journal::{Session, Setup};
use crate::script::{Console, Options, Script, Source};
use crate::store::Folders;
use crate::text::{shorten, suggest};

#[derive(clap::Args)]
pub struct WithArguments {
    /// Put a mod on top of the rules; it may be repeated
    #[arg(long, value_name = "RULES")]
    with: Vec<PathBuf>,
}

impl WithArguments {
    pub fn on_top_of(&self, source: Source) -> Done<Source> {
        self.with.iter().try_fold(source, |source, name| Ok(source.with(find(name)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.with.is_empty()
    }

    /// As they were given, each after a space.
    pub fn words(&self) -> String {
        self.with.iter().map(|name| format!(" --with {}", quoted(&name.to_string_lossy()))).collect()
    }
}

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
    /// Start with this stack on the floor: # and . with / between rows
    #[arg(long, value_name = "ROWS", value_parser = Stack::parse)]
    board: Option<Stack>,
    #[command(flatten)]
    pub with: WithArguments,
    #[command(flatten)]
    options: OptionArguments,
}

impl GameArguments {
    pub fn launch(&self) -> Launch {
        let pieces =
            self.pieces.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();
        let board = self.board.as_ref().map(Stack::masks).unwrap_or_default();
        Launch { seed: self.seed, pieces, options: self.options.options(), board, bot: false }
    }

    pub fn check(&self, spec: &Spec) -> Done {
        self.board.as_ref().map_or(Ok(()), |stack| stack.check(spec))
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
                format!("--set: {name} cannot be \"{}\"", shorten(value, 80)),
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
