//! No script can hang the game or reach the machine, and ordinary Lua keeps working.

use serde_json::json;

use crate::support::{Dice, Table, assert_mentions, fault_of};
#[cfg(unix)]
use crate::support::{Home, mod_of};

const FOREVER: &str = "function() while true do end end";

#[test]
fn a_loop_is_stopped_wherever_it_hides() {
    let closing = format!("local c <close> = setmetatable({{}}, {{ __close = {FOREVER} }})");
    for body in [
        "repeat until false".to_owned(),
        "::again:: goto again".to_owned(),
        "local function f() return f() end f()".to_owned(),
        format!("while true do xpcall({FOREVER}, {FOREVER}) end"),
        format!("while true do coroutine.resume(coroutine.create({FOREVER})) end"),
        format!("coroutine.wrap(function() {closing} while true do end end)()"),
        format!(
            "local t = coroutine.create(function() {closing} while true do end end) coroutine.resume(t) coroutine.close(t)"
        ),
        format!("table.sort({{ 1, 2 }}, {FOREVER})"),
        format!("string.gsub('a', 'a', {FOREVER})"),
        format!("print(setmetatable({{}}, {{ __tostring = {FOREVER} }}))"),
        format!("rules.rotate = {FOREVER}"),
        format!("rules:on('tick', {FOREVER})"),
        format!("rules.score = function() return coroutine.resume(coroutine.create({FOREVER})) end"),
        "load('while true do end')()".to_owned(),
        "while true do print(('x'):rep(99)) end".to_owned(),
    ] {
        assert_mentions(&fault_of("classic", &body, "wait:1 drop"), &["ran for too long", "mod.lua:2"]);
    }
}

#[test]
fn work_inside_the_library_is_stopped_too() {
    let endless =
        "setmetatable({}, { __len = function() return 1 << 50 end, __index = function() return '' end })";
    for body in [
        "string.match(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b')".to_owned(),
        "string.gsub(('a'):rep(1e5), '.-.-b', '')".to_owned(),
        "for _ in ('('):rep(1e6):gmatch('%b()') do end".to_owned(),
        "local s = ('a'):rep(1e7) while true do s:upper() end".to_owned(),
        "local s = ('a'):rep(1e7) while true do utf8.len(s) end".to_owned(),
        format!("table.concat({endless})"),
        format!("table.remove({endless}, 1)"),
        format!("table.sort({endless})"),
        "load('return a' .. (' or a'):rep(1e5))".to_owned(),
        "local s = ('\\0'):rep(2e7) while s <= s do end".to_owned(),
        "table.move({}, -1 << 61, 1 << 61, -1 << 62)".to_owned(),
        "local t = {} for n = 1, 1e4 do t[n] = n end while true do table.sort(t) end".to_owned(),
        "local t = {} for n = 1, 1e4 do t[n] = '' end while true do table.sort(t) end".to_owned(),
        "local t = {} for n = 1, 1e6 do t[n] = n end while true do table.insert(t, 1, table.remove(t, 1)) end".to_owned(),
        "local t = {} for n = 1, 1e5 do t[n] = n end while true do next(t) end".to_owned(),
    ] {
        let report = fault_of("classic", &body, "");
        assert!(report.contains("ran for too long") || report.contains("memory"), "{report}");
    }
}

#[test]
fn steady_overwork_is_stopped_but_a_rare_heavy_step_is_not() {
    let heavy_every = |ticks| {
        format!(
            "rules:on('tick', function(game) if game.tick % {ticks} == 0 then for _ = 1, 1e7 do end end end)"
        )
    };
    assert_mentions(&fault_of("classic", &heavy_every(1), "wait:60"), &["ran for too long"]);
    let few_but_heavy =
        "local s = ('x'):rep(5e6) rules:on('tick', function() for _ = 1, 100 do s:upper() end end)";
    assert_mentions(&fault_of("classic", few_but_heavy, "wait:6000"), &["ran for too long"]);
    assert_eq!(Table::new("classic", &heavy_every(10), "").play("wait:100").session.game().tick, 100);
}

#[test]
fn memory_and_depth_are_capped() {
    assert_mentions(
        &fault_of("classic", "local t = {} for n = 1, 99 do t[n] = ('x'):rep(1e6) .. n end", ""),
        &["64 MB", "mod.lua"],
    );
    for body in [
        "local function f() return 1 + f() end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] .. '' end }) print(t.a)",
        "local function f() string.gsub('a', 'a', f) end f()",
    ] {
        assert_mentions(&fault_of("classic", body, ""), &["mod.lua"]);
    }
}

#[test]
fn a_state_whose_memory_is_full_can_still_be_shown_and_reloaded() {
    let body = "rules.figures = { { label = 'N', key = 'n' } } rules.state = { n = 1 } local hoard
        rules:on('tick', function(game)
          game.state.many = {} for n = 1, 50000 do game.state.many['k' .. n] = true end
          for size = 20, 4, -4 do pcall(function() while true do hoard = { hoard, ('x'):rep(1 << size) } end end) end
        end)";
    let mut table = Table::new("classic", body, "");
    table.play("wait:1");
    moonfall::app::still(&table.session, &moonfall::script::Source::builtin("classic").unwrap());
    table.save("classic", "");
    assert_eq!((table.play("drop").pieces(), table.state("n")), (1, json!(1)));
}

#[test]
fn state_that_is_not_plain_is_refused_quickly() {
    for (code, part) in [
        ("game.state.c = setmetatable({}, {})", "game.state.c should be plain data, but has a metatable"),
        ("game.state.me = game.state", "game.state.me contains itself"),
        ("local t = {} for _ = 1, 30 do t = { t, t } end game.state.t = t", "past the limit"),
        ("local t = {} for _ = 1, 1e5 do t = { t } end game.state.t = t", "nested"),
    ] {
        let table = Table::new("classic", &format!("rules:on('start', function(game) {code} end)"), "");
        assert_mentions(&table.session.engine().rules().state().unwrap_err().to_string(), &[part]);
    }
}

#[test]
fn nothing_leads_out_of_the_sandbox() {
    for name in ["io", "os", "package", "debug", "dofile", "loadfile"] {
        assert_mentions(&fault_of("classic", &format!("local _ = {name}"), ""), &[name, "cannot reach"]);
    }
    let body = "rules.state = { dump = string.dump == nil, bytecode = select(2, load('\\27Lua', 'x', 'b')) }";
    let state = Table::new("classic", body, "").json()["state"].clone();
    assert_eq!(state["dump"], true);
    assert_mentions(state["bytecode"].as_str().unwrap(), &["binary chunk"]);
}

#[cfg(unix)]
#[test]
fn require_follows_no_link_out_of_the_folder_and_reads_only_scripts() {
    let home = Home::new();
    home.write("outside/secret.lua", "return 1");
    home.write("mod/notes.txt", "return 1");
    home.write("mod/real.lua", "return 1");
    home.write("mod/huge.lua", vec![b' '; 2 << 20]);
    for (link, target) in [
        ("up", "../outside"),
        ("text.lua", "notes.txt"),
        ("zero.lua", "/dev/zero"),
        ("alias.lua", "real.lua"),
    ] {
        std::os::unix::fs::symlink(target, home.path("mod").join(link)).unwrap();
    }
    let require = |name: &str| {
        home.write("mod/init.lua", mod_of("classic", &format!("require '{name}'")));
        home.run(&["run", "mod"], "")
    };
    for name in ["up.secret", "text", "zero"] {
        assert_mentions(&require(name).err, &["init.lua:2", "is a link"]);
    }
    assert_mentions(&require("huge").err, &["larger than 1 MB"]);
    assert_eq!(require("alias").status, 0);
}

#[cfg(unix)]
#[test]
fn time_spent_suspended_does_not_trip_the_guard() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let home = Home::new();
    home.write("mod.lua", mod_of("classic", "for _ = 1, 5e6 do end print('busy') for _ = 1, 2e7 do end"));
    let mut child = home
        .command(&["run", "mod.lua"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    let pause = format!("kill -STOP {0}; sleep 1; kill -CONT {0}", child.id());
    assert!(Command::new("sh").args(["-c", &pause]).status().unwrap().success());
    assert!(child.wait().unwrap().success());
}

/// Runs `code` in the sandbox and in stock Lua, and holds what each returns to be the same.
#[track_caller]
fn assert_like_stock_lua(code: &str) {
    let stock: String = mlua::Lua::new().load(code).eval().unwrap();
    let ours = Table::new("classic", &format!("rules.state = {{ result = (function() {code} end)() }}"), "")
        .state("result");
    for (ours, stock) in ours.as_str().unwrap().lines().zip(stock.lines()) {
        assert_eq!(ours, stock);
    }
    assert_eq!(ours, json!(stock));
}

const SHOW: &str = "local out = {} local function show(label, ok, ...)
    local values = table.pack(...) for n = 1, values.n do values[n] = tostring(values[n]) end
    out[#out + 1] = label .. ' => ' .. (ok and table.concat(values, '|') or 'error') end";

#[test]
fn random_patterns_match_as_they_do_in_stock_lua() {
    let parts = [
        "a", "b", ".", "%a", "%d", "%S", "%p", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "*", "+", "-", "?",
        "(", ")", "()", "(a*)", "(.)", "^", "$", "%1", "%b()", "%f[%w]", "%", "[", " ",
    ];
    let mut dice = Dice::new(7);
    let mut text_of =
        |parts: &[&str], most| (0..dice.below(most)).map(|_| dice.pick(parts)).collect::<String>();
    for _ in 0..4 {
        let cases: String = (0..600)
            .map(|n| {
                let text = text_of(&["a", "a", "b", "c", "1", " ", "(", ")", "-", "]", "^"], 9);
                let pattern = text_of(&parts, 5);
                format!(
                    "try('{text}', '{pattern}', {}, '{}')\n",
                    n % 14 - 4,
                    text_of(&["x", "%0", "%1", "%2", "%%"], 3)
                )
            })
            .collect();
        assert_like_stock_lua(&format!(
            "{SHOW} local function try(s, p, init, with)
               local label = s .. ' ' .. p .. ' ' .. init .. ' ' .. with
               show('find ' .. label, pcall(string.find, s, p, init)) show('plain ' .. label, pcall(string.find, s, p, init, true))
               show('match ' .. label, pcall(string.match, s, p))
               -- Stock gsub overlooks an unfinished capture that it has no use for.
               if select(2, p:gsub('%(', '')) > select(2, p:gsub('%)', '')) then return end
               show('gsub ' .. label, pcall(string.gsub, s, p, with))
               show('table ' .. label, pcall(string.gsub, s, p, {{ a = 1, b = false }}, 2))
               show('gmatch ' .. label, pcall(function() local all = '' for a, b in s:gmatch(p, init) do all = all .. a .. (b or '') .. ',' end return all end))
             end {cases} return table.concat(out, '\\n')"
        ));
    }
}

#[test]
fn the_replaced_functions_behave_as_the_stock_ones() {
    assert_like_stock_lua(&format!(
        "{SHOW} local function list(t) return table.concat(t, ',') end
        for position = -1, 5 do
          show('insert', pcall(function() local t = {{ 1, 2, 3 }} table.insert(t, position, 9) return list(t) end))
          show('remove', pcall(function() local t = {{ 1, 2, 3 }} return table.remove(t, position), list(t) end))
        end
        show('empty', pcall(table.remove, {{}})) show('move', true, list(table.move({{ 1, 2, 3 }}, 1, 3, 2)))
        show('rep', true, ('ab'):rep(3, '-'), ('x'):rep(-1), (''):rep(2, 'y'), ('x'):rep(2.0))
        show('format', true, ('%5.1f %s %q 100%% pears'):format(1.25, nil, 'a'), ('%s'):format(setmetatable({{}}, {{ __tostring = function() return 'me' end }})))
        local t = {{}} for n = 1, 300 do t[n] = n * 7919 % 101 end table.sort(t, function(a, b) return a > b end) show('sort', true, list(t))
        local sum, map = 0, {{ a = 1, b = 2, [3] = 4, [true] = 8, [2.5] = 16 }}
        for key, value in next, map do sum = sum + value map[key] = nil end show('next', true, sum, next(map))
        for _, value in pairs(setmetatable({{}}, {{ __pairs = function() return ipairs {{ 5 }} end }})) do show('pairs', true, value) end
        local step = coroutine.wrap(function(a) local b = coroutine.yield(a + 1) return b, nil end)
        show('wrap', true, step(1)) show('wrap', true, step(7)) show('dead', pcall(step))
        show('thrown', true, select(2, pcall(coroutine.wrap(function() error({{ code = 3 }}) end))).code)
        show('xpcall', true, xpcall(error, function(e) return e .. '!' end, 'x', 0))
        show('load', true, load('return y', 'c', 't', {{ y = 4 }})()) global = 1 global = nil show('global', true, global)
        show('caught', true, type(select(2, pcall(require, 'nowhere'))), type(select(2, xpcall(math.random, function(e) return e end, 2, 1))))
        show('locked', true, tostring(setmetatable({{}}, {{ __metatable = 1, __tostring = function() return 'me' end }})), ('a\\0'):find('%z'))
        local set = {{}} for n = 1, 2000 do set['k' .. n] = true end while next(set) do set[next(set)] = nil end
        show('weak', true, setmetatable({{ 1 }}, {{ __mode = 'v' }})[1], math.log(8, 2), math.exp(0), math.atan(0, 1))
        return table.concat(out, '\\n')"
    ));
}
