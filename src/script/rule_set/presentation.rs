//! Reading the rules that the engine only carries: colours, figures, sounds, options and ranking.

use mlua::Value;

use super::names::{COLOR_FIELDS, CRITERION_FIELDS, FIGURE_FIELDS, OPTION_FIELDS, SOUND_FIELDS};
use super::table::RuleValues;
use crate::engine::{Colors, Criterion, Figure, Presentation, Rank, Setting, Sound, Values, Wave};
use crate::script::problem::{Checked, Problem};
use crate::script::values::{
    Record, boolean, choice, color, expected, integer, list, named, number, scalar, switch, text,
};

const MAX_CHOICES: usize = 1000;

pub fn read(rules: &RuleValues) -> Checked<Presentation> {
    let sounds = rules.read("sounds", |value| named(value, 128, |_, value| switch(value, sound)))?;
    let options = rules.read("options", |value| named(value, 16, setting))?;
    let (rank, criteria) = rules.read("rank", ranking)?;
    let is_by_time =
        rank == Rank::Time || criteria.iter().any(|criterion| matches!(criterion, Criterion::LeastTime));
    let is_race = rules.read("race", |value| switch(value, boolean))?.is_some();
    Ok(Presentation {
        name: rules.read("name", text)?,
        description: rules.read("description", text)?,
        colors: rules.read("colors", colors)?,
        lines_label: rules.read("lines_label", |value| switch(value, text))?,
        figures: rules.read("figures", |value| {
            list(value, 0..=16, |value| figure(&Record::new(value, FIGURE_FIELDS)?))
        })?,
        sounds: sounds.into_iter().filter_map(|(name, sound)| Some((name, sound?))).collect(),
        options: options.into_iter().collect(),
        rank,
        criteria,
        is_race: is_race || is_by_time,
        remarks: Vec::new(),
    })
}

fn ranking(value: &Value) -> Checked<(Rank, Vec<Criterion>)> {
    if value.is_table() {
        return Ok((Rank::Figures, list(value, 1..=6, criterion)?));
    }
    let ranks = [("score", Rank::Score), ("lines", Rank::Lines), ("time", Rank::Time)];
    Ok((choice(value, "ranking", &ranks)?, Vec::new()))
}

fn criterion(value: &Value) -> Checked<Criterion> {
    if !value.is_table() {
        let words = [
            ("win", &Criterion::Win),
            ("score", &Criterion::MostScore),
            ("lines", &Criterion::MostLines),
            ("time", &Criterion::LeastTime),
            ("pieces", &Criterion::LeastPieces),
        ];
        return choice(value, "ranking", &words).cloned();
    }
    let record = Record::new(value, CRITERION_FIELDS)?;
    Ok(Criterion::Own {
        figure: figure(&record)?,
        is_least: record.get("least", boolean)?.unwrap_or(false),
        shown: record.get("shown", text)?,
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

fn figure(record: &Record) -> Checked<Figure> {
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
    let record = Record::new(value, OPTION_FIELDS)?;
    let mut setting = Setting {
        label: record.get("label", text)?.unwrap_or_else(|| name.to_owned()),
        values: values(&record)?,
        default: String::new(),
        progress: record.get("progress", text)?,
    };
    if setting.progress.is_some() && !(1..=MAX_CHOICES).contains(&setting.count()) {
        return Err(Problem::new(format!("has progress, and so should have 1 to {MAX_CHOICES} values")));
    }
    if setting.count() > 0 {
        setting.default = setting.nth(0).to_string();
    }
    let default = |value: &Value| {
        let typed = scalar(value).and_then(|plain| setting.parse(&plain.to_string()));
        typed.ok_or_else(|| expected(setting.expected(), value))
    };
    if let Some(default) = record.get("default", default)? {
        setting.default = default.to_string();
    }
    Ok(setting)
}

fn values(record: &Record) -> Checked<Values> {
    const LARGEST: i64 = 1_000_000_000;
    if record.get("text", boolean)? == Some(true) {
        return Ok(Values::Text);
    }
    if let Some(choices) = record.get("choices", |value| list(value, 1..=MAX_CHOICES, text))? {
        return Ok(Values::Choices(choices));
    }
    let hint = "give min and max, or choices = { \"no\", \"yes\" }, or text = true";
    let min = record.need("min", |value| integer(value, -LARGEST..=LARGEST));
    let min = min.map_err(|problem| problem.hint(hint))?;
    Ok(Values::Numbers(min..=record.need("max", |value| integer(value, min..=LARGEST))?))
}
