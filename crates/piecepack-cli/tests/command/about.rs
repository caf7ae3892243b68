//! What the command says of itself.

use crate::sandbox::Sandbox;

#[test]
fn the_version_is_the_packages() {
    let version = Sandbox::new().run("--version").ok();
    assert_eq!(version, concat!("piecepack ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn each_shell_has_a_script_and_another_is_refused() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "ZSH"] {
        assert!(
            sandbox.run(&format!("completions {shell}")).ok().contains("allow-host"),
            "{shell}"
        );
    }
    sandbox.run("completions csh").fails(2, "possible values: bash");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_games_and_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run("completions bash").ok());
    for (line, word) in [
        ("me", "merge"),
        ("play ch", "choosy-sushi"),
        ("serve --po", "--port"),
        ("play --seats gr", "greedy"),
        ("print --preset ba", "balanced"),
    ] {
        let ask = format!(
            "source ./script; COMP_WORDS=(piecepack {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _piecepack piecepack ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[*]}}"
        );
        let output = sandbox.program("bash").args(["-c", &ask]).output().unwrap();
        assert_eq!(crate::sandbox::Run::from(output).ok().trim(), word);
    }
}

#[test]
fn the_way_to_resume_is_the_way_that_it_was_started() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play choosy-sushi --save a.game");
    let run =
        crate::sandbox::Run::from(command.env("CARGO_PKG_NAME", "piecepack-cli").output().unwrap());
    assert!((run.out + &run.err).contains("  cargo run --release -- play --resume a.game"));
}
