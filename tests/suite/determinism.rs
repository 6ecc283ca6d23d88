//! The same scripts, seed and keys give the same game.

use serde_json::json;

use crate::support::{Home, Table, assert_mentions, fault_of, mod_of};

#[test]
fn keys_are_visited_in_one_fixed_order() {
    let body =
        "local t, by_pairs, by_next = { b = 1, a = 1, [10] = 1, [2] = 1, [0.5] = 1, [true] = 1 }, {}, {}
        for key in pairs(t) do table.insert(by_pairs, key) end
        for key in next, t do table.insert(by_next, key) end
        rules.state = { by_pairs = by_pairs, by_next = by_next }";
    let table = Table::new("classic", body, "");
    let order = json!([true, 0.5, 2, 10, "a", "b"]);
    assert_eq!((table.state("by_pairs"), table.state("by_next")), (order.clone(), order));
}

#[test]
fn what_would_show_an_address_is_refused() {
    assert_mentions(&fault_of("classic", "local _ = ('%-20p'):format({})", ""), &["%p", "mod.lua:2"]);
}

#[test]
fn separate_runs_from_separate_folders_agree() {
    let body = "local t = {} for n = 1, 2000 do t[n] = { key = n % 3, n = n } end
        table.sort(t, function(a, b) return a.key < b.key end)
        local weak = setmetatable({}, { __mode = 'v' }) for n = 1, 5000 do weak[n] = {} end
        rules.state = { t[700].n, #weak, collectgarbage('count'), tostring(print), ('%s'):format({}), math.random(), math.sin(1),
          select(2, pcall(function() error('here') end)), tostring(select(2, pcall(require, 'missing'))) }";
    let run = || {
        let home = Home::new();
        let path = home.write("mod.lua", mod_of("modern", body));
        home.run(&["run", path.to_str().unwrap(), "--seed", "5"], "drop drop").last_state()
    };
    let first = run();
    (0..4).for_each(|_| assert_eq!(run(), first));
}

#[test]
fn the_generator_never_changes() {
    let body = "rules.state = { math.random(1000), math.random(-5, 5), math.random(), math.random(math.mininteger, math.maxinteger) }";
    assert_eq!(
        Table::new("classic", body, "").json()["state"],
        json!([269, 1, 0.175_340_483_954_213_98, -7_112_740_674_389_829_948_i64])
    );
}
