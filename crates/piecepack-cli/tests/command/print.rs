//! `print`.

use crate::sandbox::Sandbox;

#[test]
fn a_kit_follows_the_rules_file_and_the_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "rounds = 6");
    sandbox.run("print under-the-cupboard --rules a.toml --set cash=77 --html kit.html").ok();
    let kit = sandbox.read("kit.html");
    assert!(kit.contains("The game lasts 6 rounds") && kit.contains("starts with 77 cash"));
}

#[test]
fn a_refusal_leaves_every_file_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "rounds = 6");
    sandbox.run("print under-the-cupboard --set rounds=9 --html a.toml").fails(1, "from 1 to 8");
    sandbox.run("print under-the-cupboard --rules a.toml --html a.toml").fails(1, "named twice");
    sandbox.run("print choosy-sushi --html no/kit.html").fails(1, "cannot write it");
    sandbox.run("print choosy-sushi").fails(2, "--html");
    assert_eq!((&*sandbox.read("a.toml"), sandbox.file_count()), ("rounds = 6", 1));
}
