//! `scripts/lib/types.lua` is the one description of the API: the host must agree with it, and
//! `docs/api.md` is made from it.

use std::collections::BTreeSet;

use moonfall::bot::Bot;
use moonfall::engine::EventKind;
use moonfall::script::api;

use crate::support::{Table, in_repository, is_updating};

/// A class, or the list of events.
#[derive(Default)]
struct Section {
    name: String,
    about: Vec<String>,
    /// Name, type and meaning.
    fields: Vec<[String; 3]>,
    /// Name, signature and meaning.
    methods: Vec<[String; 3]>,
}

/// A type ends at the first space outside brackets that follows neither a comma nor a colon.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let mut previous = ' ';
    let end = text.find(|letter| {
        depth += i32::from("(<".contains(letter)) - i32::from(")>".contains(letter));
        !",:".contains(std::mem::replace(&mut previous, letter)) && letter == ' ' && depth == 0
    });
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

fn sections() -> Vec<Section> {
    let text = std::fs::read_to_string(in_repository("scripts/lib/types.lua")).unwrap();
    let mut sections = Vec::<Section>::new();
    let mut prose = Vec::new();
    let mut parameters = Vec::new();
    let mut result = String::new();
    for line in text.lines() {
        let (tag, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (first, after) = rest
            .trim_start_matches("(exact) ")
            .split_once(' ')
            .unwrap_or((rest.trim_start_matches("(exact) "), ""));
        let section = sections.last_mut();
        match tag {
            "---" => prose.push(rest.to_owned()),
            "---@class" | "---@alias" => sections.push(Section {
                name: first.to_owned(),
                about: std::mem::take(&mut prose),
                ..Section::default()
            }),
            "---@field" => section
                .unwrap()
                .fields
                .push([first, split_type(after).0, split_type(after).1].map(String::from)),
            "---|" => {
                section.unwrap().fields.push([first.trim_matches('"'), "", &after[2..]].map(String::from))
            }
            "---@param" => parameters.push(format!("{first}: {after}")),
            "---@return" => result = format!(" -> {rest}"),
            "function" => {
                let (class, name) = rest.split('(').next().unwrap().split_once(':').unwrap();
                let signature = format!(
                    "{}:{name}({}){}",
                    class.to_lowercase(),
                    std::mem::take(&mut parameters).join(", "),
                    std::mem::take(&mut result)
                );
                section.unwrap().methods.push([
                    name.to_owned(),
                    signature,
                    std::mem::take(&mut prose).join("\n"),
                ]);
            }
            _ => {}
        }
    }
    sections
}

fn described(class: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let section = sections()
        .into_iter()
        .find(|section| section.name == class)
        .unwrap_or_else(|| panic!("no class {class}"));
    let names = |items: &[[String; 3]]| {
        items.iter().map(|[name, ..]| name.trim_end_matches('?').to_owned()).collect()
    };
    (names(&section.fields), names(&section.methods))
}

fn set(names: &[&str]) -> BTreeSet<String> {
    names.iter().map(|name| name.to_string()).collect()
}

#[test]
fn the_types_name_exactly_what_the_host_accepts() {
    let rules: Vec<&str> = api::RULES.iter().map(|(name, _)| *name).collect();
    assert_eq!(described("Rules"), (set(&rules), set(&["on", "with"])));
    assert_eq!(described("Game"), (set(api::GAME_FIELDS), set(api::GAME_METHODS)));
    for (class, fields) in [
        ("Event", EventKind::NAMES),
        ("Board", api::BOARD_FIELDS),
        ("Shape", api::SHAPE_FIELDS),
        ("Cell", api::CELL_FIELDS),
        ("Handling", api::HANDLING_FIELDS),
        ("Option", api::OPTION_FIELDS),
        ("Figure", api::FIGURE_FIELDS),
        ("Criterion", api::CRITERION_FIELDS),
        ("Colors", api::COLOR_FIELDS),
        ("Sound", api::SOUND_FIELDS),
        ("Overlay", api::OVERLAY_FIELDS),
    ] {
        assert_eq!(described(class).0, set(fields), "{class}");
    }
    for ([name, described, _], (_, accepted)) in sections()[0].fields.iter().zip(api::RULES) {
        assert_eq!(
            (name.ends_with('?'), described.contains("fun(")),
            (accepted.contains(&"nil"), accepted.contains(&"function")),
            "{name}"
        );
    }
}

#[test]
fn the_types_name_exactly_what_the_host_hands_out() {
    let events = [
        ("tick", "Keys"),
        ("press", "Named"),
        ("action", "Named"),
        ("spawn", "Spawn"),
        ("shift", "Shift"),
        ("turn", "Turn"),
        ("fall", "Fall"),
        ("lock", "Piece"),
        ("clear", "Clear"),
        ("end", "End"),
    ];
    let listeners: String = events
        .iter()
        .map(|(event, _)| {
            format!(
                "rules:on('{event}', function(game, details) game.state['{event}'] = keys(details) end)\n"
            )
        })
        .collect();
    let body = format!(
        "local function keys(t) local list = {{}} for key in pairs(t) do list[#list + 1] = key end return list end {listeners}
        for _, shape in ipairs(rules.shapes) do shape.center, shape.data = {{ 0, 0 }}, 1 end
        local outline function rules.spawn(shape) outline = outline or keys(shape) return 3, 0 end
        rules:on('clear', function(game)
          game.state.piece, game.state.outline = keys(game.settled), outline
          for name in ('{}'):gmatch('%S+') do local _ = game[name] end
          for name in ('{}'):gmatch('%S+') do assert(type(game[name]) == 'function') end
          game:finish()
        end)
        local judge = rules.judge
        function rules.judge(landing) assert(table.concat(keys(landing), ' ') == '{}') return judge(landing) end",
        api::GAME_FIELDS.join(" "),
        api::GAME_METHODS.join(" "),
        Vec::from_iter(described("Landing").0).join(" "),
    );
    let mut table = Table::new("classic", &body, "");
    Bot::default().play_until(&mut table.session, 30).unwrap();
    for (key, class) in events.into_iter().chain([("outline", "Outline"), ("piece", "Piece")]) {
        assert_eq!(
            serde_json::from_value::<BTreeSet<String>>(table.state(key)).unwrap(),
            described(class).0,
            "{key}"
        );
    }
}

#[test]
fn the_reference_page_is_made_from_the_types() {
    let mut page =
        "# API reference\n\n<!-- Made from scripts/lib/types.lua by `MOONFALL_UPDATE=1 cargo test`. -->\n\n\
        [Modding](modding.md) covers files, `require`, reloading and the parts in `scripts/lib`.\n"
            .to_owned();
    for Section { name, about, fields, methods } in sections() {
        page += &format!("\n## {name}\n");
        page.extend((!about.is_empty()).then(|| format!("\n{}\n", about.join("\n"))));
        let is_typed = fields.iter().any(|[_, kind, _]| !kind.is_empty());
        page.extend((!fields.is_empty()).then_some(if is_typed {
            "\n| Field | Type | Meaning |\n|---|---|---|\n"
        } else {
            "\n| Event | When |\n|---|---|\n"
        }));
        for [name, kind, meaning] in fields {
            let kind = if is_typed { format!(" `{}` |", kind.replace('|', "\\|")) } else { String::new() };
            page += &format!("| `{name}` |{kind} {meaning} |\n");
        }
        page.extend(
            methods.iter().map(|[_, signature, meaning]| format!("\n### `{signature}`\n\n{meaning}\n")),
        );
    }
    if is_updating() {
        std::fs::write(in_repository("docs/api.md"), &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(in_repository("docs/api.md")).unwrap() == page,
        "docs/api.md is out of date"
    );
}
