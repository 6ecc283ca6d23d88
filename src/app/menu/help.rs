//! The page that says how to play, and where to begin a mod.

use std::path::PathBuf;

use super::{Desk, Look, Page, Step};
use crate::input::Intent;
use crate::view::{self, Scene, Tone};

const PARAGRAPHS: [(&str, Tone); 8] = [
    ("Playing", Tone::Notable),
    (
        "Fill a row to clear it. The keys are under the board. The heading says when a game stops ranking.",
        Tone::Plain,
    ),
    ("Every game is kept as a replay, and one that you leave can be continued.", Tone::Plain),
    ("Inventing a game", Tone::Notable),
    ("Every rule is a Lua script. In a terminal:", Tone::Plain),
    ("  moonfall new my-game", Tone::Good),
    ("  moonfall my-game", Tone::Good),
    ("Save my-game/init.lua and the running game follows. Mods in this folder join the menu:", Tone::Plain),
];

pub struct Help {
    pub mods: PathBuf,
}

impl Page for Help {
    fn rows(&self) -> usize {
        0
    }

    fn scene(&self, look: &Look) -> Scene {
        let mut paragraphs = Vec::from(PARAGRAPHS.map(|(text, tone)| (text.to_owned(), tone)));
        paragraphs.push((self.mods.display().to_string(), Tone::Good));
        view::text_page(look.size, &look.frame("Help", "", &[]), &paragraphs)
    }

    fn obey(&mut self, _: Intent, _: usize, _: &mut Desk) -> Step {
        Step::Stay
    }
}
