//! The page of numbers and switches.

use super::{Desk, Look, Page, Step};
use crate::input::Intent;
use crate::store::{Field, NUMBERS, Number, SWITCHES};
use crate::view::{self, Row, Scene, Tone};

pub struct SettingsPage;

enum Entry {
    Number(&'static Number),
    Switch(&'static Field<bool>),
}

fn entries() -> Vec<Entry> {
    let numbers = NUMBERS.iter().filter(|number| number.is_in_menu).map(Entry::Number);
    numbers.chain(SWITCHES.iter().map(Entry::Switch)).collect()
}

impl Page for SettingsPage {
    fn rows(&self) -> usize {
        entries().len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let entries = entries();
        let settings = look.preferences.settings();
        let row = |index: usize| match entries[index] {
            Entry::Number(number) => {
                Row::new(number.field.label, format!("{}{}", number.field.get(settings), number.unit))
                    .toned(Tone::Notable)
            }
            Entry::Switch(switch) if switch.get(settings) => Row::new(switch.label, "on").toned(Tone::Good),
            Entry::Switch(switch) => Row::new(switch.label, "off"),
        };
        let about = match entries[look.chosen] {
            Entry::Number(number) => number.field.about,
            Entry::Switch(switch) => switch.about,
        };
        let frame = look.frame("Settings", about, &[("↑ ↓", "choose"), ("← →", "change")]);
        view::page(look.size, &frame, entries.len(), look.chosen, row, None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        match (&entries()[chosen], intent) {
            (Entry::Number(Number { field, range, step, .. }), Intent::Across(stride)) => {
                desk.preferences.change(|settings| {
                    let number = (field.place)(settings);
                    let changed = number.saturating_add_signed(i16::from(stride.signum()) * *step as i16);
                    *number = changed.clamp(*range.start(), *range.end());
                });
            }
            (Entry::Switch(switch), Intent::Across(_) | Intent::Confirm | Intent::Toggle) => {
                desk.preferences.change(|settings| *(switch.place)(settings) ^= true);
            }
            _ => {}
        }
        Step::Stay
    }
}
