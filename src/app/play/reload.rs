//! What a saved script does to the live game.

use super::{Context, Phase, Play, Presence};
use crate::journal::Reloaded;
use crate::script::{Fault, Script};
use crate::text::shorten;
use crate::view::Tone;

impl Play {
    pub fn notice_change(&mut self) {
        if let Some(follower) = &mut self.follower {
            follower.notice_change();
        }
    }

    /// A save waits while the game is going back.
    pub(super) fn follow_saves(&mut self, context: &mut Context) {
        let seed = self.seed();
        if !self.is_going_back()
            && let Some(follower) = &mut self.follower
            && let Some(script) = follower.poll(seed, context.now, context.notes)
        {
            self.take_script(script, context);
        }
    }

    pub(super) fn load_files(&mut self, context: &mut Context) -> Option<Script> {
        let seed = self.seed();
        self.follower.as_mut()?.load(seed, context.notes)
    }

    pub(super) fn reject(&mut self, fault: Fault, context: &mut Context) {
        if let Some(follower) = &mut self.follower {
            follower.reject(fault, context.notes);
        }
    }

    pub(super) fn take_script(&mut self, script: Script, context: &mut Context) {
        let sheet = self.sheet.clone();
        let known_remarks = self.remarks(context);
        let session = self.session_mut().filter(|session| session.is_whole());
        match session.map(|session| session.reload(script)) {
            None => _ = self.start_from_files(context),
            Some(Err(fault)) => return self.reject(fault, context),
            Some(Ok(Reloaded::DoesNotFit)) => {
                if self.start_from_files(context) {
                    context
                        .notes
                        .note("The stack does not fit the new board, so this is a new game.", Tone::Good);
                }
            }
            Some(Ok(reloaded)) => {
                if matches!(self.phase, Phase::Failed(_)) {
                    self.resume(context);
                }
                let remarks = self.remarks(context).filter(|remarks| known_remarks.as_ref() != Some(remarks));
                self.tell_of(reloaded, remarks, context);
            }
        }
        // Nobody is at the keys while the editor has the focus, or the menu or the sheet is up.
        let is_unattended = match context.presence {
            Presence::AtTheKeys => false,
            Presence::Away => !self.has_bot(),
            Presence::Covered => true,
        };
        if is_unattended || sheet.is_some() {
            self.pause();
        }
        self.sheet = sheet;
        self.after_step(Ok(()), context);
    }

    /// Which of the usual keys the rules have taken for their own actions, and where two mods clash.
    pub(super) fn remarks(&self, context: &Context) -> Option<String> {
        let spec = self.spec()?;
        let remarks =
            [spec.presentation.remarks.clone(), context.preferences.bindings(Some(&spec)).remarks()].concat();
        (!remarks.is_empty()).then(|| remarks.join(" "))
    }

    fn tell_of(&mut self, reloaded: Reloaded, remarks: Option<String>, context: &mut Context) {
        let Reloaded::Applied { files, new_starting_values, lost_keys } = reloaded else { return };
        self.reloads += 1;
        let names: Vec<&str> =
            files.iter().map(|key| key.rsplit_once(">/").map_or(&**key, |(_, path)| path)).collect();
        let mut sentences = vec![format!("Reload {}: {}.", self.reloads, shorten(&names.join(", "), 60))];
        if new_starting_values {
            sentences.push("A new game will apply the new starting values.".to_owned());
        }
        if !lost_keys.is_empty() {
            sentences.push(format!("Not plain data, so reset: {}.", lost_keys.join(", ")));
        }
        sentences.extend(remarks);
        context.notes.note(sentences.join(" "), Tone::Good);
    }

    fn seed(&self) -> u64 {
        self.session().map_or(self.launch.seed.unwrap_or(0), |session| session.journal().setup.seed)
    }
}
