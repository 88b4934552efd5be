//! Makes sure that a bot and its children end with their match, even if we are killed.

pub use platform::ProcessGroup;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::process::Stdio;

    use rustix::process::{Pid, setpgid};
    use tokio::process::{Child, Command};

    /// Leads the bot's process group. Its input closes when the group is dropped or we die, and
    /// it then kills the group.
    const KEEPER_SCRIPT: &str = "trap '' HUP INT TERM TTIN TTOU; read line; kill -s KILL 0";

    pub struct ProcessGroup {
        keeper: Child,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let keeper = Command::new("/bin/sh")
                .args(["-c", KEEPER_SCRIPT])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            let group =
                keeper.id().ok_or_else(|| io::Error::other("the bot's keeper has ended"))?;
            // Under an emulator, `spawn` may return before the keeper has made its group.
            let leader = Pid::from_raw(group as i32);
            let _ = setpgid(leader, leader);
            let child = command.process_group(group as i32).spawn()?;
            Ok((Self { keeper }, child))
        }

        /// Returns once everything in the group has been killed.
        pub async fn close(mut self) {
            // Waiting closes the keeper's input first.
            let _ = self.keeper.wait().await;
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;

    use tokio::process::{Child, Command};
    use win32job::{ExtendedLimitInfo, Job};

    /// Ctrl-C in our console then reaches only us, and we end the bots in good order.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Windows kills a job's processes when its last handle closes.
    pub struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
                    .map_err(io::Error::other)?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Some(handle) = child.raw_handle() {
                job.assign_process(handle as isize).map_err(io::Error::other)?;
            }
            Ok((Self { _job: job }, child))
        }

        pub async fn close(self) {}
    }
}
