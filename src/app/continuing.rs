//! A game from earlier, on its way back to where it was left.

use std::path::Path;

use crate::journal::{Reel, Session, Slice};
use crate::report::Report;
use crate::script::{Console, Source};
use crate::store::{Log, Unfinished};
use crate::view::{self, Card, Frame, Scene, Size};

/// Dropping it leaves the game on the disk as it was.
pub struct Continuing {
    reel: Reel,
    log: Log,
    source: Option<Source>,
}

impl Continuing {
    pub fn begin(
        unfinished: &Unfinished,
        mods_folder: &Path,
        console: &Console,
    ) -> Result<Continuing, Report> {
        let (replay, log) = unfinished.claim().map_err(|error| Report::new(error.to_string()))?;
        let source =
            replay.address.as_deref().and_then(|address| Source::at_address(address, Some(mods_folder)));
        let mut reel = Reel::new(replay, console)?;
        reel.jump_to(reel.journal().end());
        Ok(Continuing { reel, log, source })
    }

    /// True once it has arrived.
    pub fn work(&mut self, slice: &Slice) -> Result<bool, Report> {
        self.reel.approach(slice)?;
        Ok(self.reel.has_arrived())
    }

    /// The game, where its rules live, and the log that it came from.
    pub fn finish(self) -> (Session, Option<Source>, Log) {
        (self.reel.into_session(), self.source, self.log)
    }

    pub fn scene(&self, size: Size) -> Scene {
        let frame = Frame { title: self.reel.summary().origin.name.clone(), ..Frame::default() };
        let progress = self.reel.position().share_of(self.reel.target());
        view::card_page(size, &frame, &Card::progress("Continuing", progress, "Esc cancel"))
    }
}
