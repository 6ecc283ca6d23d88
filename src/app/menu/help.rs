//! The page that says how to play, and where to begin a mod.

use super::{Page, Step, frame};
use crate::app::shared::Shared;
use crate::key::Key;
use crate::view::{self, Scene, Size, Tone};

pub struct Help;

impl Page for Help {
    fn rows(&self, _: &Shared) -> usize {
        0
    }

    fn scene(&self, size: Size, _: usize, shared: &Shared) -> Scene {
        let mods = shared.mods_folder().display().to_string();
        let paragraphs = [
            ("Playing", Tone::Notable),
            (
                "Fill a row to clear it. The keys are under the board. A game with an undo, a reload or the bot does not rank.",
                Tone::Plain,
            ),
            ("Every game is kept as a replay, and one that you quit can be continued.", Tone::Plain),
            ("Inventing a game", Tone::Notable),
            ("Every rule is a Lua script. In a terminal:", Tone::Plain),
            ("  moonfall new my-game", Tone::Good),
            ("  moonfall my-game", Tone::Good),
            (
                "Save my-game/init.lua and the running game follows. Mods in this folder join the menu:",
                Tone::Plain,
            ),
            (&mods, Tone::Good),
        ];
        view::text_page(
            size,
            &frame("Help", "", &[], shared),
            &paragraphs.map(|(text, tone)| (text.to_owned(), tone)),
        )
    }

    fn key_down(&mut self, _: Key, _: usize, _: &mut Shared) -> Step {
        Step::Stay
    }
}
