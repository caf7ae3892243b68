//! `playtest` and `tune` with no `--seats`.

use crate::sandbox::{Sandbox, json};

const SHORT: &str = "under-the-cupboard --set rounds=1 --set players=2 --seed 1";

#[test]
fn each_interval_covers_every_kind_and_no_split_changes_a_byte() {
    let (sandbox, playtest) = (Sandbox::new(), format!("playtest {SHORT} --games 42 --json"));
    let whole = sandbox.run(&format!("{playtest} --threads 1")).ok();
    for part in 1..=3 {
        sandbox.write(
            &format!("{part}.json"),
            sandbox.run(&format!("{playtest} --shard {part}/3")).ok(),
        );
    }
    assert_eq!(sandbox.run("merge 1.json 2.json 3.json --json").ok(), whole);
    let trial = &json(&whole)["trials"][0];
    let kinds = trial["panel"].as_array().unwrap();
    assert_eq!(kinds.iter().map(|kind| &kind["games"]).collect::<Vec<_>>(), [14, 14, 14]);
    for (name, measure) in kinds.iter().flat_map(|kind| kind["measures"].as_object().unwrap()) {
        if let Some(ends) = trial["measures"][name]["interval"].as_array() {
            let value = measure["value"].as_f64();
            assert!(ends[0].as_f64() <= value && value <= ends[1].as_f64(), "{name}");
        }
    }
}

#[test]
fn a_sweep_of_one_number_gets_line_charts() {
    let sandbox = Sandbox::new();
    let charts = |vary: &str| {
        sandbox.run(&format!("playtest {SHORT} --games 8 --html a.html --vary {vary}")).ok();
        sandbox.read("a.html").matches("<polyline").count()
    };
    assert!(charts("cash=100,20,50") > 2);
    assert_eq!(charts("divider=guest,next,trailing"), 0);
}

#[test]
fn a_tuning_is_judged_by_a_player_that_its_search_did_not_use() {
    let tune = format!("tune {SHORT} --games 1500 --try most_shields=0 --want chooses_shields<4%");
    let said = Sandbox::new().run(&tune).ok().replace('\n', " ");
    assert!(said.contains("met with `most_shields=0`.") && said.contains("`searching`"), "{said}");
}
