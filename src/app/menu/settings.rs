//! The page of numbers and switches.

use super::{Page, Step, direction, frame, is_confirm};
use crate::app::shared::Shared;
use crate::key::Key;
use crate::store::{Field, NUMBERS, Number, SWITCHES};
use crate::view::{self, Row, Scene, Size, Tone};

pub struct SettingsPage;

enum Entry {
    Number(&'static Number),
    Switch(&'static Field<bool>),
}

fn entries() -> Vec<Entry> {
    let numbers = NUMBERS.iter().filter(|number| !number.field.label.is_empty()).map(Entry::Number);
    numbers.chain(SWITCHES.iter().map(Entry::Switch)).collect()
}

impl Page for SettingsPage {
    fn rows(&self, _: &Shared) -> usize {
        entries().len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let (entries, settings) = (entries(), &shared.settings);
        let row = |index: usize| match entries[index] {
            Entry::Number(number) => {
                Row::new(number.field.label, format!("{}{}", number.field.get(settings), number.unit))
                    .toned(Tone::Notable)
            }
            Entry::Switch(switch) if switch.get(settings) => Row::new(switch.label, "on").toned(Tone::Good),
            Entry::Switch(switch) => Row::new(switch.label, "off"),
        };
        let about = match entries[chosen] {
            Entry::Number(number) => number.field.about,
            Entry::Switch(switch) => switch.about,
        };
        view::page(
            size,
            &frame("Settings", about, &[("↑ ↓", "choose"), ("← →", "change")], shared),
            entries.len(),
            chosen,
            row,
            None,
        )
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        match (&entries()[chosen], direction(key)) {
            (Entry::Number(Number { field, range, step, .. }), Some(direction)) => {
                shared.change_settings(|settings| {
                    let number = (field.place)(settings);
                    *number = number
                        .saturating_add_signed(direction as i16 * *step as i16)
                        .clamp(*range.start(), *range.end());
                })
            }
            (Entry::Switch(switch), direction) if direction.is_some() || is_confirm(key) => {
                shared.change_settings(|settings| *(switch.place)(settings) ^= true);
            }
            _ => {}
        }
        Step::Stay
    }
}
