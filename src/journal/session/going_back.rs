//! Undo, and recovery from a failed step. Another playback goes to the earlier moment, and the game is
//! touched only once it is there.

use super::Session;
use crate::journal::{Input, PlayError, Playback, Position, Slice, Unranked};
use crate::report::Report;
use crate::script::{Fault, Script};

pub(super) struct Detour {
    /// What spoilt the game. `None` for an undo.
    fault: Option<Fault>,
    target: Position,
    /// `None` until the first slice of work.
    playback: Option<Playback>,
    /// The way back failed too, so the game stays spoilt.
    has_failed: bool,
}

impl Detour {
    /// What becomes of an input meanwhile.
    pub(super) fn refusal(&self) -> Result<(), Fault> {
        self.fault.clone().map_or(Ok(()), Err)
    }
}

impl Session {
    /// False from a failed step until the game is back before it.
    pub fn is_whole(&self) -> bool {
        self.detour.as_ref().is_none_or(|detour| detour.fault.is_none())
    }

    /// While the game is going back, how far it has come, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let detour = self.detour.as_ref().filter(|detour| !detour.has_failed)?;
        Some(detour.playback.as_ref().map_or(0.0, |playback| playback.position().share_of(detour.target)))
    }

    /// Takes back the piece that settled last. The scripts stay as they are now. An error changes nothing.
    pub fn rewind(&mut self) -> Result<(), PlayError> {
        self.begin_rewind();
        self.work(&Slice::Endless)
    }

    /// The same, in calls to [`Session::work`].
    pub fn begin_rewind(&mut self) {
        let target = self.playback.pieces_ago(1);
        self.detour.get_or_insert(Box::new(Detour {
            fault: None,
            target,
            playback: None,
            has_failed: false,
        }));
    }

    pub fn cancel_rewind(&mut self) {
        self.detour.take_if(|detour| detour.fault.is_none());
    }

    pub fn has_work(&self) -> bool {
        match (&self.detour, &self.spares) {
            (Some(detour), _) => !detour.has_failed,
            (None, Some(spares)) => spares.has_work(&self.playback),
            (None, None) => false,
        }
    }

    /// Goes on going back, or else prepares for the next time.
    ///
    /// # Errors
    /// If it cannot go back. The journal is as it was, and after an undo so is the game.
    pub fn work(&mut self, slice: &Slice) -> Result<(), PlayError> {
        let Some(mut detour) = self.detour.take_if(|detour| !detour.has_failed) else {
            if let (None, Some(spares)) = (&self.detour, &mut self.spares) {
                spares.work(&self.journal, &self.playback, slice);
            }
            return Ok(());
        };
        let has_arrived = self.follow(&mut detour, slice);
        let goes_on = match has_arrived {
            Ok(has_arrived) => !has_arrived,
            Err(_) => detour.fault.is_some(),
        };
        if goes_on {
            detour.has_failed = has_arrived.is_err();
            self.detour = Some(detour);
        }
        has_arrived.map(drop)
    }

    #[cold]
    pub(super) fn recover(&mut self, fault: Fault, input: Option<Input>) -> Fault {
        let target = self.journal.end();
        self.failure = Some((target, input));
        self.detour =
            Some(Box::new(Detour { fault: Some(fault.clone()), target, playback: None, has_failed: false }));
        if self.spares.is_none()
            && let Err(error) = self.work(&Slice::Endless)
        {
            return fault
                .with_note(format!("the game could not be put back: {}", Report::from(error).message()));
        }
        fault
    }

    /// True once the game has been replaced.
    fn follow(&mut self, detour: &mut Detour, slice: &Slice) -> Result<bool, PlayError> {
        let target = detour.target;
        let mut playback = match detour.playback.take() {
            Some(playback) => playback,
            None => self.nearest_playback(target)?,
        };
        playback.hurry_toward(&self.journal, target, slice)?;
        if playback.position() < target {
            detour.playback = Some(playback);
            return Ok(false);
        }
        self.replace_game(playback)?;
        self.stop_ranking(if detour.fault.is_some() { Unranked::Error } else { Unranked::Undo });
        Ok(true)
    }

    fn nearest_playback(&mut self, target: Position) -> Result<Playback, PlayError> {
        let fork_point = self.playback.fork_point(target);
        match self.spares.as_mut().and_then(|spares| spares.take_between(fork_point, target)) {
            Some(spare) => Ok(spare),
            None => self.playback.fork_before(&self.journal, target),
        }
    }

    fn replace_game(&mut self, mut playback: Playback) -> Result<(), PlayError> {
        let target = playback.position();
        let needs_reload = self.journal.version_at(target) != self.version;
        if needs_reload {
            let setup = &self.journal.setup;
            let scripts = self.engine().rules().scripts();
            playback.reload(
                self.console.muted(|| Script::from_texts(scripts, setup.seed, &self.console))?,
                setup,
            )?;
        }
        self.playback = playback;
        self.journal.cut(target);
        if needs_reload {
            self.journal.push(Input::Reload(self.version));
        }
        if let Some(spares) = &mut self.spares {
            spares.forget_after(target);
        }
        self.last_checksum = self.last_checksum.min(target);
        self.release_all();
        Ok(())
    }
}
