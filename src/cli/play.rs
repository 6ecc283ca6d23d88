//! `moonfall [RULES]`

use std::path::PathBuf;

use super::failure::Done;
use super::rules::{self, GameArguments};
use super::window::in_window;
use crate::app::Launch;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rules to play in a window [default: classic]
    rules: Option<PathBuf>,
    #[command(flatten)]
    game: GameArguments,
    /// Let the bot play
    #[arg(long)]
    bot: bool,
}

pub fn play(arguments: &Arguments) -> Done {
    let source = arguments.game.with.on_top_of(rules::find_or_default(arguments.rules.as_deref())?)?;
    let launch = Launch { bot: arguments.bot, ..arguments.game.launch() };
    in_window(|app| {
        app.play(source, launch.clone());
        let Some(spec) = app.spec() else { return Ok(()) };
        arguments.game.check(&spec)?;
        rules::check_choices(&spec, &launch.pieces, &launch.options)
    })
}
