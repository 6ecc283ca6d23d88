//! `moonfall [RULES]`

use std::path::PathBuf;

use super::failure::Done;
use super::rules::{self, GameArguments};
use crate::app::{App, Launch, run_in_window};
use crate::script::Fault;
use crate::store::Folders;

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
    let (source, launch) = (
        rules::find_or_default(arguments.rules.as_deref())?,
        Launch { bot: arguments.bot, ..arguments.game.launch() },
    );
    in_window(|app| {
        app.play(source, launch.clone());
        app.spec().map_or(Ok(()), |spec| rules::check_choices(&spec, &launch.pieces, &launch.options))
    })
}

pub fn in_window(prepare: impl FnOnce(&mut App) -> Done) -> Done {
    let folders = Folders::of_user()
        .ok_or_else(|| Fault::new("there is no home folder to keep games in").with_hint("set HOME"))?;
    let mut app = App::new(folders);
    prepare(&mut app)?;
    Ok(run_in_window(app).map_err(|cause| {
        Fault::new(format!("cannot open a window: {cause}"))
            .with_hint("this needs a desktop (on Linux: X11 or XWayland, and DISPLAY set); moonfall run, check and sim need none")
    })?)
}
