//! The input is a rules file. Each of its lines that has a `=` is also given as a `--set`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use piecepack_core::options::{Settings, rules_file};
use piecepack_core::{Game, Record};
use piecepack_fuzz::{assert_one_line, assert_same_options, assert_survives_saving};

fuzz_target!(|file: &[u8]| {
    match Settings::read(file) {
        Ok(settings) => check(&settings, str::from_utf8(file).ok()),
        Err(error) => assert_one_line(&error),
    }

    let mut settings = Settings::new();
    for (key, value) in String::from_utf8_lossy(file).lines().filter_map(|l| l.split_once('=')) {
        // Settings that hold `nan` are not equal to themselves.
        let before = format!("{settings:?}");
        if let Err(error) = settings.set(key, value) {
            assert_one_line(&error);
            assert_eq!(format!("{settings:?}"), before);
        }
    }
    check(&settings, None);
});

fn check(settings: &Settings, text: Option<&str>) {
    if *settings != Settings::new() {
        check_game::<choosy_sushi::Rules>(settings, text);
        check_game::<under_the_cupboard::Rules>(settings, text);
    }
}

fn check_game<G: Game>(settings: &Settings, text: Option<&str>) {
    let Ok(rules) = settings.build::<G>().inspect_err(assert_one_line) else { return };
    // Tidying must not change the meaning of a file that a strict parser reads, though a soft break
    // ends a comment.
    let text = text.filter(|text| !text.contains(['\u{2028}', '\u{2029}']));
    if let Some(strict) = text.and_then(|text| toml::from_str(text).ok()) {
        assert_same_options(&rules, &G::new(strict).unwrap());
    }
    let written: Settings = rules_file(&rules).parse().unwrap();
    assert_same_options(&rules, &written.build().unwrap());
    assert_survives_saving(&Record::new(rules));
}
