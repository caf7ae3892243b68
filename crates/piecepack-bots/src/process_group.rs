//! A program with all that it starts, so that none of them outlives this process.
//!
//! A small `/bin/sh` process waits beside each program, and kills its group even after `kill -9`.

pub(crate) use system::ProcessGroup;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus, Stdio};

    use nix::sys::signal::{self, Signal};
    use nix::unistd::Pid;

    /// Waits for the end of its input, and then kills its own group. Only this process holds that
    /// pipe, so the system closes it however we end, even by `kill -9`.
    const WATCHDOG: &str = "trap '' HUP INT TERM; read -r nothing; kill -s KILL 0";

    #[derive(Debug)]
    pub(crate) struct ProcessGroup {
        /// `None` once it has been killed.
        id: Option<Pid>,
        /// The group's first process, unless the system has no shell.
        watchdog: Option<Child>,
    }

    impl ProcessGroup {
        /// Starts `command` in a new group.
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let watchdog = match shell.spawn() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                spawned => Some(spawned?),
            };
            let mut group = Self { id: watchdog.as_ref().map(pid), watchdog };
            let child = command.process_group(group.id.map_or(0, Pid::as_raw)).spawn()?;
            group.id.get_or_insert(pid(&child));
            Ok((child, group))
        }

        pub(crate) fn kill(&mut self) {
            if let Some(id) = self.id.take() {
                let _ = signal::killpg(id, Signal::SIGKILL);
            }
        }

        /// Whether a process ended by a signal that asks a job to stop.
        pub(crate) fn was_asked_to_end(status: ExitStatus) -> bool {
            let stops = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM];
            stops.iter().any(|&stop| status.signal() == Some(stop as i32))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            self.kill();
            let _ = self.watchdog.as_mut().map(Child::wait);
        }
    }

    fn pid(child: &Child) -> Pid {
        Pid::from_raw(child.id().cast_signed())
    }
}

/// Windows groups processes in jobs, which only `unsafe` code can make. So only the program
/// itself is ended there.
#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    #[derive(Debug)]
    pub(crate) struct ProcessGroup;

    impl ProcessGroup {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            Ok((command.spawn()?, Self))
        }

        pub(crate) fn kill(&mut self) {}

        pub(crate) fn was_asked_to_end(_: ExitStatus) -> bool {
            false
        }
    }
}
