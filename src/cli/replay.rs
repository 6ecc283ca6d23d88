//! `moonfall replay`

use std::io::{self, Write};
use std::path::PathBuf;

use super::failure::{Done, cannot, wrong_call};
use super::rules::{self, WithArguments};
use super::state_json;
use super::window::in_window;
use crate::journal::{PlayError, Playback, Replay};
use crate::script::{Console, Script, Source};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Open no window: play it through, and print the last state as `run` does
    #[arg(long)]
    verify: bool,
    /// Play its keys under these rules instead of its own
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    with: WithArguments,
}

pub fn replay(arguments: &Arguments) -> Done {
    let replay = Replay::read(&arguments.file).map_err(|error| cannot("play", &arguments.file, error))?;
    let rules =
        arguments.rules.as_deref().map(|rules| arguments.with.on_top_of(rules::find(rules)?)).transpose()?;
    if rules.is_none() && !arguments.with.is_empty() {
        return Err(wrong_call(
            "--with needs --rules".to_owned(),
            "name the rules that the mod goes on top of",
        ));
    }
    if !arguments.verify {
        return in_window(|app| {
            app.watch(replay, rules);
            Ok(())
        });
    }
    let state = match &rules {
        Some(source) => last_state_under(source, &replay).map_err(|fault| fault.within(source))?,
        None => state_json(replay.verify(&Console::live())?.engine())?,
    };
    Ok(writeln!(io::stdout(), "{state}")?)
}

fn last_state_under(source: &Source, replay: &Replay) -> Result<String, PlayError> {
    let script = Script::from_source(source, replay.journal.setup.seed, &Console::default()).script?;
    let journal = replay.journal.under(script.scripts());
    let mut playback = Playback::new(&journal, &Console::live())?;
    playback.play_to(&journal, journal.end())?;
    Ok(state_json(playback.engine())?)
}
