//! From text to a state, and back to text.

use choosy_sushi::Rules;
use piecepack_core::{Game, Viewer};

const POSITION: &str = "waiters = [1, 12]
belt = ['S0 S1 S2 S3 S4 S5 .. .. M0 M1', 'M2 M3 M4 M5 C0 C1 C2 C3 C4 C5', 'A0 A1 A2 A3 A4 A5']";

#[test]
fn a_view_prints_only_what_its_viewer_knows() {
    let rules = Rules::default();
    let state = rules.parse_state(POSITION).unwrap();
    let (view, all) = (rules.view(&state, Viewer::Table), state.to_string());
    assert!(
        all.starts_with(" 0:   S0 S1   S2 S3   S4 S5   .. ..   M0 M1\n         1\n10:"),
        "{all}"
    );
    let seen = view.to_string();
    assert!(seen.starts_with(" 0:   S? S?") && seen.contains("Its order is secret."), "{seen}");
    assert!(!seen.contains("S0") && view.belt().to_string().starts_with(" 0:   00 01   02 03"));
    assert_eq!(format!("{:?}", view.belt()).matches("Dish(").count(), 24);
}

#[test]
fn a_bad_position_names_its_line() {
    let error = Rules::default().parse_state(&format!("{POSITION}\nseat = 3")).unwrap_err();
    assert_eq!(error.line(), Some(3), "{error}");
}
