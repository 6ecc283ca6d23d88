//! What lasts from one game to the next: `game.saved`, and which level comes next.

use super::{Context, Play};
use crate::engine::{Outcome, Spec};
use crate::journal::{Players, Setup};
use crate::script::Script;
use crate::store::{Owner, Update};

impl Play {
    /// Only from a game that has been a person's own.
    pub(super) fn keep_progress(&mut self, context: &mut Context) {
        let (Some(session), Some(follower)) = (self.session(), self.follower()) else { return };
        if !session.is_whole() || session.players() != Players::Person || !session.summary().keeps_progress {
            return;
        }
        let rules = session.engine().rules();
        let after = match rules.saved() {
            Ok(after) => after,
            Err(fault) => {
                let cause = self.explain(fault.into()).message();
                return context.notes.warn(format!("Progress was not saved: {cause}"));
            }
        };
        let before = session.journal().setup.saved.clone();
        if after != before && self.stored_progress.as_ref() != Some(&after) {
            let owner = Owner::new(follower.source(), rules.scripts().fingerprint());
            context.library.keep_progress(
                Update { owner, before, after: after.clone() },
                context.now,
                context.notes,
            );
            self.stored_progress = Some(after);
        }
    }

    /// Gives a new game its progress and, unless one was chosen, the first level that is not solved.
    pub(super) fn add_progress(&self, setup: &mut Setup, script: &Script, context: &mut Context) {
        let Some(follower) = self.follower() else { return };
        let owner = Owner::new(follower.source(), script.scripts().fingerprint());
        setup.saved = context.library.progress_of(&owner, context.notes);
        if let Some(levels) = script.spec().presentation.levels()
            && !setup.options.contains_key(levels.option)
            && let Some(level) = levels.first_unsolved(&setup.saved)
        {
            setup.options.insert(levels.option.to_owned(), level.to_string());
        }
    }

    /// After a win, the option that names the level and its next value.
    pub(super) fn next_level(&self) -> Option<(String, String)> {
        let session = self.session().filter(|session| session.game().outcome == Some(Outcome::Won))?;
        let spec: &Spec = &session.game().spec;
        let levels = spec.presentation.levels()?;
        let setting = levels.setting;
        let next = setting.index_of(&levels.chosen(&session.journal().setup.options))? + 1;
        (next < setting.count()).then(|| (levels.option.to_owned(), setting.nth(next).to_string()))
    }
}
