//! The system calls that a sandbox refuses, as a seccomp program.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(crate) fn program() -> Result<Vec<u8>, String> {
    linux::program().map_err(|cause| format!("the system call filter: {cause}"))
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(crate) fn program() -> Result<Vec<u8>, String> {
    Err("it needs Linux on x86-64 or Arm64".to_owned())
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux {
    use std::collections::BTreeMap;

    use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
    use seccompiler::{
        BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
        SeccompRule, sock_filter,
    };

    const REFUSED: &[i64] = &[
        // Not every family of sockets is confined by a network namespace.
        libc::SYS_socket,
        // Memory that belongs to no process, and so escapes the count.
        libc::SYS_memfd_create,
        libc::SYS_memfd_secret,
        libc::SYS_shmget,
        libc::SYS_msgget,
        libc::SYS_semget,
        libc::SYS_mq_open,
        // A key outlives its match.
        libc::SYS_add_key,
        libc::SYS_keyctl,
        libc::SYS_request_key,
        // A session of its own has a share of the CPU of its own, whatever its priority.
        libc::SYS_setsid,
        // Large parts of the kernel that no bot needs.
        libc::SYS_bpf,
        libc::SYS_io_uring_setup,
        libc::SYS_perf_event_open,
        libc::SYS_ptrace,
        libc::SYS_syslog,
        libc::SYS_userfaultfd,
    ];
    /// On x86-64, each call has a second number with this bit set.
    const X32_BIT: u32 = 0x4000_0000;

    pub fn program() -> Result<Vec<u8>, BackendError> {
        let when = |argument, comparison, value| {
            let condition =
                SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
            Ok(vec![SeccompRule::new(vec![condition])?])
        };
        let shared_anonymous = (libc::MAP_SHARED | libc::MAP_ANONYMOUS) as u64;
        let mut rules: BTreeMap<_, _> = REFUSED.iter().map(|call| (*call, Vec::new())).collect();
        rules.insert(libc::SYS_mmap, when(3, MaskedEq(shared_anonymous), shared_anonymous)?);
        // Its own process group reaches out of the sandbox, to the shell that will kill it.
        rules.insert(libc::SYS_kill, when(0, Eq, 0)?);

        // bubblewrap forbids these too, but only from version 0.8.
        let new_user = libc::CLONE_NEWUSER as u64;
        for call in [libc::SYS_clone, libc::SYS_unshare] {
            rules.insert(call, when(0, MaskedEq(new_user), new_user)?);
        }

        let refusal = SeccompAction::Errno(libc::EPERM as u32);
        let architecture = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture)?;
        let instructions = refuse_by_number().into_iter().chain(BpfProgram::try_from(filter)?);
        let bytes = instructions.flat_map(|sock_filter { code, jt, jf, k }| {
            [&code.to_ne_bytes()[..], &[jt, jf], &k.to_ne_bytes()].concat()
        });
        Ok(bytes.collect())
    }

    /// A filter cannot read the flags of `clone3`. Told that there is none, programs use `clone`.
    fn refuse_by_number() -> [sock_filter; 5] {
        let instruction = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
        let next_only_if =
            |test, number| instruction(libc::BPF_JMP | test | libc::BPF_K, 1, number);
        let fail_with = |error: i32| {
            instruction(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ERRNO | error as u32)
        };
        [
            instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
            next_only_if(libc::BPF_JGE, X32_BIT),
            fail_with(libc::EPERM),
            next_only_if(libc::BPF_JEQ, libc::SYS_clone3 as u32),
            fail_with(libc::ENOSYS),
        ]
    }
}
