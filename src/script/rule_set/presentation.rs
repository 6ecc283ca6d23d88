//! Reading the rules that the engine only carries: colours, figures, sounds, options and ranking.

use mlua::Value;

use super::names::{COLOR_FIELDS, FIGURE_FIELDS, OPTION_FIELDS, SOUND_FIELDS};
use super::table::RuleValues;
use crate::engine::{Colors, Figure, Presentation, Rank, Setting, Sound, Wave};
use crate::script::problem::{Checked, Problem};
use crate::script::values::{
    Record, boolean, choice, color, expected, integer, list, named, number, scalar, switch, text,
};

pub fn read(rules: &RuleValues) -> Checked<Presentation> {
    let ranks = [("score", Rank::Score), ("lines", Rank::Lines), ("time", Rank::Time)];
    let sounds = rules.read("sounds", |value| named(value, 128, |_, value| switch(value, sound)))?;
    let options = rules.read("options", |value| named(value, 16, setting))?;
    let rank = rules.read("rank", |value| choice(value, "ranking", &ranks))?;
    let is_race = rules.read("race", |value| switch(value, boolean))?.is_some();
    Ok(Presentation {
        name: rules.read("name", text)?,
        description: rules.read("description", text)?,
        colors: rules.read("colors", colors)?,
        figures: rules.read("figures", |value| list(value, 0..=16, figure))?,
        sounds: sounds.into_iter().filter_map(|(name, sound)| Some((name, sound?))).collect(),
        options: options.into_iter().collect(),
        rank,
        is_race: is_race || rank == Rank::Time,
    })
}

fn colors(value: &Value) -> Checked<Colors> {
    let record = Record::new(value, COLOR_FIELDS)?;
    Ok(Colors {
        piece: record.need("piece", color)?,
        settled: record.need("settled", |value| switch(value, color))?,
        board: record.need("board", color)?,
        panel: record.need("panel", color)?,
    })
}

fn figure(value: &Value) -> Checked<Figure> {
    let record = Record::new(value, FIGURE_FIELDS)?;
    let is_time = record.get("time", boolean)?.unwrap_or(false);
    Ok(Figure { label: record.need("label", text)?, key: record.need("key", text)?, is_time })
}

fn sound(value: &Value) -> Checked<Sound> {
    let waves = [
        ("sine", Wave::Sine),
        ("square", Wave::Square),
        ("triangle", Wave::Triangle),
        ("saw", Wave::Saw),
        ("noise", Wave::Noise),
    ];
    let record = Record::new(value, SOUND_FIELDS)?;
    let hertz = |value: &Value| number(value, 20.0..=20_000.0).map(|hertz| hertz as f32);
    let pitches =
        |value: &Value| if value.is_table() { list(value, 1..=32, hertz) } else { Ok(vec![hertz(value)?]) };
    let optional = |field, range, default| {
        Checked::Ok(record.get(field, |value| number(value, range))?.unwrap_or(default) as f32)
    };
    Ok(Sound {
        wave: record.get("wave", |value| choice(value, "wave", &waves))?.unwrap_or(Wave::Triangle),
        pitches: record.need("pitch", pitches)?,
        slide: optional("slide", 0.01..=100.0, 1.0)?,
        seconds: optional("seconds", 0.001..=5.0, 0.1)?,
        volume: optional("volume", 0.0..=1.0, 0.5)?,
    })
}

fn setting(name: &str, value: &Value) -> Checked<Setting> {
    const LARGEST: i64 = 1_000_000_000;
    let record = Record::new(value, OPTION_FIELDS)?;
    let choices = record.get("choices", |value| list(value, 1..=64, text))?.unwrap_or_default();
    let range = if choices.is_empty() {
        let min = record.need("min", |value| integer(value, -LARGEST..=LARGEST));
        let min =
            min.map_err(|problem| problem.hint("give min and max, or choices = { \"no\", \"yes\" }"))?;
        min..=record.need("max", |value| integer(value, min..=LARGEST))?
    } else {
        0..=choices.len() as i64 - 1
    };
    let label = record.get("label", text)?.unwrap_or_else(|| name.to_owned());
    let mut setting = Setting { label, default: *range.start(), range, choices };
    let default = |value: &Value| -> Result<i64, Problem> {
        let typed = scalar(value).map(|plain| plain.to_string()).unwrap_or_default();
        setting.parse(&typed).ok_or_else(|| expected(setting.expected(), value))
    };
    setting.default = record.get("default", default)?.unwrap_or(setting.default);
    Ok(setting)
}
