//! Nothing that a script can see follows addresses, the collector or the machine.

use moonfall::cli::state_json;
use moonfall::journal::{Appender, PlayError, Reel, Replay, Slice};
use moonfall::script::Console;
use serde_json::json;

use crate::support::{Dice, Table, json_of};

/// `mix` folds a value into the score and into `game.state`. `pick(n)` is a number from 1 to n.
const STATEMENTS: [&str; 20] = [
    "list[pick(N)] = true",
    "list[pick(N)] = nil",
    "mixed[pick(N)] = true",
    "mixed[pick(N)] = nil",
    "mixed['key' .. pick(N)] = pick(2) == 1 or nil",
    "mixed[{}] = true",
    "for key in pairs(mixed) do if type(key) == 'table' and pick(2) == 1 then mixed[key] = nil end end",
    "game.state.gaps[pick(N)] = pick(2) == 1 or nil",
    "mix(#list + 100 * #mixed + 10000 * #game.state.gaps)",
    "table.insert(mixed, 1) mix(select('#', table.unpack(mixed)))",
    "set[{}] = pick(N)",
    "set[function() return count end] = pick(N)",
    "set[coroutine.create(print)] = pick(N) set[math.abs], set[type] = 1, 2",
    "for key, value in pairs(set) do mix(value) if pick(3) == 1 then set[key] = nil end end",
    "mix(select(2, next(set)) or 0)",
    "mix(('%a'):format((pick(N) / 7) ^ (pick(9) - 4.5)) .. math.pow(10, -pick(5)) .. 0 / 0)",
    "count = count + 1 mix(count)",
    "mix(worker(pick(N)))",
    "cache[pick(N)] = { ('x'):rep(3000) .. count } mix(cache[1] and 1 or 0)",
    "print(set, mixed) mix(tostring({}))",
];

fn random_script(dice: &mut Dice) -> String {
    let mut script = "
        rules.board.height = 60
        rules.state = { gaps = {}, last = '' }
        local list, mixed, set, count, pick, the_game = {}, { name = 'mixed' }, {}, 0, math.random
        local weak = {} local cache = setmetatable({}, weak) weak.__mode = 'v'
        local worker = coroutine.wrap(function(sum) while true do sum = sum + coroutine.yield(sum) end end)
        local function mix(value)
          the_game.state.last = tostring(value)
          for _, byte in ipairs { tostring(value):byte(1, -1) } do the_game.score = (the_game.score * 31 + byte) % 1000003 end
        end\n"
        .to_owned();
    for event in ["tick", "lock", "press"] {
        script += &format!("rules:on('{event}', function(game) the_game = game\n");
        for _ in 0..12 {
            script += &(dice.pick(&STATEMENTS).replace("(N)", dice.pick(&["(4)", "(9)", "(20)"])) + "\n");
        }
        script += &format!("{} end)\n", STATEMENTS[8]);
    }
    script
}

#[test]
fn live_play_replay_undo_and_continuing_agree_on_generated_scripts() {
    for seed in 0..25 {
        let mut dice = Dice::new(seed);
        let script = random_script(&mut dice);
        let mut table = Table::new("classic", &script, "");
        let mut appender = Appender::default();
        let mut log = Vec::new();
        let mut after_each_piece = Vec::new();
        for _ in 0..6 {
            table.play(&format!("wait:{} {} drop", dice.below(25), dice.pick(&["left", "rotate", "right"])));
            // Looking at the game makes garbage that no playback will, so the collector runs at other moments.
            after_each_piece.push(table.json());
            log.extend(appender.next_part(&table.session).unwrap());
        }
        let live = table.json();

        let replayed = table
            .session
            .replay()
            .verify(&Console::keeping())
            .unwrap_or_else(|error| panic!("{error}\n{script}"));
        assert_eq!(state_json(replayed.engine()), state_json(table.session.engine()), "{script}");

        let mut reel = Reel::new(Replay::salvage(&log).unwrap(), &Console::default()).unwrap();
        reel.jump_to(reel.journal().end());
        reel.approach(&Slice::Endless).unwrap();
        let mut continued = reel.into_session();
        assert_eq!(json_of(&continued), live, "{script}");
        continued.wait(20).unwrap();
        assert_eq!(json_of(&continued), table.play("wait:20").json(), "{script}");

        for earlier in after_each_piece.iter().rev().skip(1) {
            table.session.rewind().unwrap();
            assert_eq!(table.json(), *earlier, "{script}");
        }
    }
}

#[test]
fn the_length_of_a_list_among_other_keys_depends_on_its_contents_alone() {
    let body = "local lengths = {}
        for others = 1, 40 do
          local t = {}
          for n = 1, 12 do t[n] = true t[{}] = n <= others or nil t['k' .. n * others] = true end
          for _, gap in ipairs { 2, 5, 6, 11 } do t[gap] = nil end
          for n = 1, others do t['more' .. n] = true end
          lengths[#t] = true
        end
        rules.state = { lengths = lengths, packed = #table.pack(nil, 2, nil, 4), written = #{ 1, nil, 3 } }";
    let state = json!({ "lengths": { "12": true }, "packed": 4, "written": 3 });
    assert_eq!(Table::new("classic", body, "").json()["state"], state);
}

#[test]
fn a_table_made_weak_afterwards_is_still_strong() {
    let body = "local meta = {} local cache = setmetatable({ {} }, meta) meta.__mode = 'v'
        for n = 1, 2000 do local _ = ('x'):rep(9999) .. n end rules.state.kept = cache[1] ~= nil";
    assert_eq!(Table::new("classic", body, "").state("kept"), true);
}

#[test]
fn numbers_are_the_same_on_every_machine() {
    let body = "rules.state = { powers = {}, kin = { math.cosh(0.3), math.sinh(0.3), math.tanh(0.3), math.log10(0.3) },
          nan = tostring(0 / 0) .. -(0 / 0) .. ('%f'):format(0 / 0), bytes = string.pack('d', 0 / 0):byte(8),
          sizes = { string.packsize('l'), string.packsize('!bT'), #string.pack('s', ''), (string.unpack('=L', '\\1\\0\\0\\0\\0\\0\\0\\0')) } }
        for n = 1, 300 do rules.state.powers[n] = { (n / 7) ^ -3.3, math.pow(0.8, n) } end";
    let state = Table::new("classic", body, "").json()["state"].clone();
    let powers = (1..=300).map(|n| [libm::pow(f64::from(n) / 7.0, -3.3), libm::pow(0.8, n.into())]);
    let kin = [libm::cosh, libm::sinh, libm::tanh, libm::log10].map(|function| function(0.3));
    let wanted = json!({ "powers": Vec::from_iter(powers), "kin": kin, "nan": "nannannan", "bytes": 127, "sizes": [8, 16, 8, 1] });
    assert_eq!(state, serde_json::from_str::<serde_json::Value>(&wanted.to_string()).unwrap());
}

#[test]
fn a_checksum_covers_the_state_and_the_generator() {
    for change in
        ["game.state.deep = { { game.options.n } }", "for _ = 1, game.options.n do math.random() end"]
    {
        let body = format!(
            "rules.options.n = {{ min = 1, max = 2 }} rules:on('shift', function(game) {change} end)"
        );
        let mut replay = Table::new("classic", &body, "").play("left").session.replay();
        assert!(replay.verify(&Console::default()).is_ok());
        replay.journal.setup.options.insert("n".to_owned(), "2".to_owned());
        assert_eq!(
            replay.verify(&Console::default()).err(),
            Some(PlayError::Diverged { tick: 0 }),
            "{change}"
        );
    }
}
