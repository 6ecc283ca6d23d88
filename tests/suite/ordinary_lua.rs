//! What works in stock Lua, within the limits, works in a mod.

use crate::support::{Home, Table, assert_mentions, fault_of, mod_of};

#[track_caller]
fn result_of(code: &str) -> serde_json::Value {
    Table::new("classic", &format!("rules.state.result = (function() {code} end)()"), "").state("result")
}

fn printed_by(body: &str) -> String {
    let home = Home::new();
    home.write("mod.lua", mod_of("classic", body));
    let ran = home.run(&["run", "mod.lua"], "drop");
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.err
}

#[test]
fn a_script_may_ask_whether_a_global_is_there() {
    for code in [
        "return (unpack or table.unpack) == table.unpack",
        "total = (total or 0) + 1 return total == 1",
        "if VERBOSE then return false end return true",
        "return not love and os == nil and (os and os.time()) == nil",
        "return type(jit) == 'nil' and MODE ~= 'fast' and LEVEL ~= 3",
        "return _G.bit == nil and _G['bit' .. 32] == nil",
        "local bits = bit32 or bit return bits == nil",
        "local setfenv, floor, io = setfenv, math.floor, io return setfenv == io and floor(1.5) == 1",
    ] {
        assert_eq!(result_of(code), true, "{code}");
    }
}

#[test]
fn a_script_that_uses_a_missing_global_is_told_its_name_and_line() {
    for code in [
        "rules.entry_delay = dealy",
        "local n = 1 + dealy",
        "local delay = dealy",
        "print(dealy)",
        "local n = 1 if n == dealy then end",
        "local options = {} local n = options.delay or dealy",
        "rules.score = dealy local function dealy() end",
    ] {
        assert_mentions(&fault_of("classic", code, ""), &["no variable called \"dealy\"", "mod.lua:2"]);
    }
}

#[test]
fn a_misspelt_name_in_a_test_is_pointed_out_once() {
    let body = "local finished = false\nrules:on('spawn', function() if finsihed or DEBUG then end end)";
    assert_eq!(
        printed_by(body),
        "mod.lua:3: there is no variable called \"finsihed\"; did you mean \"finished\"?\n"
    );
}

#[test]
fn tables_functions_and_coroutines_as_keys_come_oldest_first() {
    let code = "local set, order = { a = 'a' }, {}
        local makers = { function() return {} end, function() return function() return set end end, function() return coroutine.create(print) end }
        for n = 1, 30 do set[makers[n % 3 + 1]()] = n end
        set[math.floor], set[ipairs] = 'floor', 'ipairs'
        for _, value in pairs(set) do order[#order + 1] = value end
        set[{}] = 31
        for _, value in next, set do order[#order + 1] = value end
        return table.concat(order, ' ')";
    let numbers = (1..=30).map(|number| format!("{number} ")).collect::<String>();
    assert_eq!(result_of(code), format!("ipairs floor {numbers}a ipairs floor {numbers}31 a"));
}

#[test]
fn print_shows_what_a_table_holds() {
    let body = "local loop = {} loop.me = loop
        print({ 7, 'two', streak = 42, names = { 'ada' }, ['a b'] = true, [9] = {} }, loop, 'text')
        print(setmetatable({}, { __tostring = function() return 'my own' end }))";
    let shown = "{ 7, \"two\", [9] = {}, [\"a b\"] = true, names = { \"ada\" }, streak = 42 } { me = {...} } text\nmy own\n";
    assert_eq!(printed_by(body), shown);
    assert!(
        printed_by("local t = {} for _ = 1, 30 do t = { t, t, t, t, t, t, t, t } end print(t)").len() < 2100
    );
}

#[test]
fn check_shows_each_print_once_and_those_before_a_fault() {
    let home = Home::new();
    let printing = "print('loaded') rules:on('clear', function(_, clear) print('cleared', clear.lines) end)";
    home.write("mod.lua", mod_of("classic", printing));
    let said = home.run(&["check", "mod.lua", "--games", "4"], "").err;
    assert_eq!((said.matches("loaded").count(), said.matches("cleared 1").count()), (1, 1), "{said}");
    home.write("mod.lua", mod_of("classic", "function rules.score() print('so far') error('wrong') end"));
    assert_mentions(&home.run(&["check", "mod.lua"], "").err, &["wrong", "printed: so far"]);
}

#[test]
fn a_caught_error_shows_nothing_of_the_hosts_own_lua() {
    for call in [
        "string.rep, 'x', {}",
        "table.concat, { {} }",
        "setmetatable, 1",
        "table.sort, { 1, 'a' }",
        "string.format, '%d', 'x'",
    ] {
        let message = result_of(&format!("return select(2, pcall({call}))")).to_string();
        assert!(message.len() > 20 && !message.contains("host") && !message.contains("raw_"), "{message}");
    }
}

#[test]
fn quiet_ticks_add_fuel() {
    let body = "rules.gravity = 0 rules:on('lock', function() for _ = 1, 2e7 do end end)";
    assert_eq!(Table::new("classic", body, "").play(&"drop wait:600 ".repeat(4)).pieces(), 4);
}

#[test]
fn garbage_does_not_count_against_the_memory_limit() {
    let body = "local kept = {} for n = 1, 20 do kept[n] = ('x'):rep(1e6) .. n end
        local half = ('y'):rep(2e5)
        rules:on('tick', function(game) game.score = #table.concat { half, half, #kept } end)";
    assert_eq!(Table::new("classic", body, "").play("wait:400").score(), 400_002);
}

#[test]
fn long_lists_can_be_sorted_and_used_as_queues() {
    for (count, order) in [(200_002, ""), (50_020, ", function(a, b) return a < b end")] {
        let code = format!(
            "local t = {{}} for n = 1, {count} do t[n] = n * 7919 % ({count} + 1) end table.sort(t{order})
            for n = 1, #t do assert(t[n] == n) end return #t"
        );
        assert_eq!(result_of(&code), count);
    }
    let code = "local t, sum = {}, 0 for n = 1, 10000 do table.insert(t, 1, n) end
        for n = 1, 10000 do sum = sum + n * table.remove(t, 1) end return sum";
    assert_eq!(result_of(code), (1..=10_000_i64).map(|n| n * (10_001 - n)).sum::<i64>());
}

#[test]
fn a_rule_set_may_have_24_actions_of_its_own() {
    let body = "rules.actions.hold = nil for n = 1, 24 do rules.actions['own' .. n] = {} end
        rules:on('press', function(game) game.score = game.score + 1 end)";
    assert_eq!(Table::new("classic", body, "").play("left own9 own24").score(), 3);
}
