//! Each mistake gets its file, its line, and advice.

use crate::support::{Home, assert_mentions, fault_of, mod_of};

#[test]
fn a_misspelt_rule_reads_like_this() {
    let home = Home::new();
    home.write(
        "tiny/init.lua",
        "local rules = require \"classic\"\n\nfunction rules.scoer(lines) return 10 * lines end\n",
    );
    let report = "\
error: there is no rule called \"scoer\"
  --> tiny/init.lua:3
   |
 3 | function rules.scoer(lines) return 10 * lines end
   |
   = did you mean \"score\"?
";
    let ran = home.run(&["run", "tiny"], "");
    assert_eq!((ran.status, &*ran.err), (1, report));
}

#[test]
fn mistakes_while_loading_name_their_line_and_their_cure() {
    for (body, parts) in [
        ("local a = rules.shape", &["did you mean \"shapes\""][..]),
        ("rules.score = 5", &["rules.score should be a function or nil, but is 5"]),
        ("rules.on('lock', print)", &["colon"]),
        ("rules:on('lock')", &["should be a function"]),
        ("rules:on('spwan', print)", &["did you mean \"spawn\""]),
        ("require 'lib.dael'", &["did you mean \"lib.deal\""]),
        ("require 'modern.lua'", &["did you mean \"modern\""]),
        ("require '../secret'", &["not the name of a module"]),
        ("require 'mod'", &["still loading"]),
        ("local x = 1 if x != 2 then end", &["~="]),
        ("print(1，2)", &["full-width"]),
        ("pirnt(1)", &["no variable called \"pirnt\"", "did you mean \"print\""]),
        ("math.randomseed(os.time())", &["\"os\"", "clock"]),
        ("math.random(0.5)", &["math.random", "0.5"]),
        ("error('my own words')", &["error: my own words"]),
        ("error({})", &["a table was raised"]),
        ("table.insert(nil, 1)", &["table.insert needs a table"]),
        ("string.find('a', '[')", &["missing ']'"]),
        ("rules.gravity = -1", &["rules.gravity should be a number from 0 to 1000"]),
        ("rules.lock_delay = 0.5", &["whole number", "//"]),
        ("rules.rank = 'tiem'", &["did you mean \"time\""]),
        ("rules.state = { f = print }", &["rules.state.f should be plain data"]),
        ("rules.actions = { hard_drop = false }", &["no action called \"hard_drop\""]),
        ("rules.actions = { bomb = 'Escape' }", &["opens the menu"]),
        ("rules.options = { hard = { default = false } }", &["choices"]),
        ("rules.actions = { hodl = true }", &["did you mean \"hold\""]),
        ("rules.actions = { bomb = 'Spcae' }", &["did you mean \"Space\""]),
        ("function rules.rotate(x, y) return y end", &["the y that rules.rotate returns", "nil"]),
        ("function rules.rotate() return 0, 0 end", &["two cells at 0, 0"]),
        ("function rules.kicks() return { 1, 0 } end", &["rules.kicks", "pair"]),
    ] {
        assert_mentions(&fault_of("classic", body, ""), &[parts, &["mod.lua:2", body]].concat());
    }
}

#[test]
fn mistakes_in_data_give_its_path() {
    let shape = |fields: &str| format!("table.insert(rules.shapes, {{ name = 'U', {fields} }})");
    for (body, parts) in [
        (shape("cells = '#', colour = '#fff'"), &["rules.shapes[8] \"U\"", "did you mean \"color\""][..]),
        (shape("cells = '#', color = 'red'"), &["rules.shapes[8] \"U\".color", "#f0a030"]),
        (shape("cells = '#x#'"), &["\"x\" in row 1"]),
        (shape("cells = ' #\\n###'"), &["lined up with spaces"]),
        (shape("cells = '...'"), &["has no cells"]),
        (shape("cells = ('#'):rep(11)"), &["11 cells wide"]),
        (shape("cells = ('########/'):rep(9)"), &["more than 64 cells"]),
        (shape("cells = { { 0, 0 }, { 0, 0 } }"), &["two cells at 0, 0"]),
        (shape("cells = { { 0, 0.5 } }"), &["cells[1][2]", "0.5"]),
        ("rules.shapes[2].name = 'I'".into(), &["second shape called \"I\""]),
        ("rules.shapes[2].name = '\\xbc\\xc6'".into(), &["UTF-8"]),
        ("rules.shapes.U = {}".into(), &["has the key \"U\""]),
        ("rules.shapes[3] = nil".into(), &["no entry 3"]),
        ("rules.board.widht = 8".into(), &["rules.board", "did you mean \"width\""]),
        ("rules.board.width = 65".into(), &["rules.board.width", "4 to 64"]),
        ("for n = 8, 1001 do rules.shapes[n] = { name = 's' .. n, cells = '#' } end".into(), &["0 to 1000"]),
    ] {
        assert_mentions(&fault_of("classic", &body, ""), &[parts, &["mod.lua"]].concat());
    }
}

#[test]
fn mistakes_during_play_name_their_line_and_their_cure() {
    for (code, parts) in [
        ("local a = game.scroe", &["did you mean \"score\""][..]),
        ("game.combo = 1", &["game.state"]),
        ("game.lines = 1", &["game.lines can be read but not set"]),
        ("game.score = 1.5", &["game.score should be a whole number"]),
        ("game.get(1, 2)", &["colon"]),
        ("game:set(10, 0, '#fff')", &["game:set: x should be a whole number from 0 to 9, but is 10"]),
        ("game:place('i', 0, 0, 0)", &["did you mean \"I\""]),
        ("game:perform('lfet')", &["did you mean \"left\""]),
        ("game:play('claer')", &["did you mean \"clear\""]),
        ("local a = details.naem", &["did you mean \"name\""]),
        ("game.state.n = game.state.n + 1", &["rules.state"]),
        ("rules.state.n = 1", &["only while they are loading", "game.state"]),
        ("table.insert(rules.shapes, rules.shapes[1])", &["only while they are loading"]),
        ("local a = game.options.level", &["no field of game.options called \"level\""]),
        ("rules.gravity = 1", &["only while they are loading"]),
        ("require 'modern'", &["only while the rules are loading"]),
        ("coroutine.wrap(function() return nothing end)()", &["\"nothing\""]),
    ] {
        let body = format!("rules:on('lock', function(game, details) {code} end)");
        assert_mentions(&fault_of("classic", &body, "drop"), &[parts, &["mod.lua:2"]].concat());
    }
}

#[test]
fn a_wrong_answer_points_at_the_function_that_gave_it() {
    for (body, part) in [
        ("function rules.score() return 0.5 end", "the result of rules.score"),
        ("function rules.next_shape() return 'Q' end", "no shape called \"Q\""),
        ("function rules.next_shape() return { name = 'new' } end", "\"new\".cells"),
        ("function rules.gravity() return 'fast' end", "the result of rules.gravity"),
        ("function rules.clear() return -1 end", "the result of rules.clear"),
        ("rules:on('action', function(game) game:perform('left') end)", "more than 256 times"),
    ] {
        assert_mentions(&fault_of("classic", body, "drop"), &["mod.lua:2", part]);
    }
}

#[test]
fn a_fault_inside_a_built_in_also_names_the_line_that_called_it() {
    let report = fault_of(
        "classic",
        "local usual = rules.score function rules.score() return 2 * usual() end",
        "drop",
    );
    assert_mentions(&report, &["classic/scoring.lua:5", "called from mod.lua:2"]);
}

#[test]
fn a_long_file_name_keeps_its_line() {
    let home = Home::new();
    let name = format!("{}.lua", "长名字".repeat(12));
    home.write(&name, mod_of("classic", "local a = nil + 1"));
    assert_mentions(
        &home.run(&["run", &name], "").err,
        &[&format!("--> {name}:2"), "error: attempt to perform"],
    );
}

#[test]
fn a_file_in_utf_16_is_told_so() {
    let home = Home::new();
    let text = format!("\u{feff}{}", mod_of("classic", ""));
    home.write("mod.lua", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_mentions(&home.run(&["run", "mod.lua"], "").err, &["mod.lua", "UTF-16", "save it as UTF-8"]);
}

#[test]
fn control_characters_from_a_mod_never_reach_the_terminal() {
    let home = Home::new();
    let body = "local nasty = '\\27[2J\\u{9b}\\u{202e}\\a' print(nasty) rules.state = { [nasty] = nasty } rules.shapes[1].name = nasty
        function rules.score() error(nasty) end -- \u{1b}[31m";
    home.write("mod.lua", mod_of("classic", body));
    for ran in [
        home.run(&["run", "mod.lua"], "print drop"),
        home.run(&["run", "mod.lua", "--pieces", "none"], ""),
        home.run(&["check", "mod.lua"], ""),
    ] {
        let said = ran.out + &ran.err;
        assert!(said.contains("[2J"), "{said}");
        assert!(said.chars().all(|letter| letter == '\n' || !moonfall::text::is_control(letter)), "{said:?}");
    }
}
