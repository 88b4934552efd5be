//! What the owner of a computer must do so that a sandbox can start.

use std::fs;
use std::path::Path;

/// The settings of this computer that can forbid a sandbox.
#[derive(Default)]
pub(crate) struct Obstacles {
    is_in_container: bool,
    /// Ubuntu 23.10 and later: only programs with an AppArmor profile may use user namespaces.
    is_restricted_by_apparmor: bool,
    /// Ubuntu 25.04 and later: a profile that lets bubblewrap start, and restricts its children.
    has_stock_profile: bool,
    allows_no_namespaces: bool,
    /// A switch in the kernels of Debian and Ubuntu.
    allows_only_root: bool,
}

const STOCK_PROFILE: &str = "/etc/apparmor.d/bwrap-userns-restrict";

impl Obstacles {
    pub fn of_this_computer() -> Self {
        let is_set = |name: &str, value: &str| {
            fs::read_to_string(format!("/proc/sys/{name}")).is_ok_and(|text| text.trim() == value)
        };
        Self {
            is_in_container: ["/.dockerenv", "/run/.containerenv"]
                .iter()
                .any(|it| Path::new(it).exists()),
            is_restricted_by_apparmor: is_set("kernel/apparmor_restrict_unprivileged_userns", "1"),
            has_stock_profile: Path::new(STOCK_PROFILE).exists(),
            allows_no_namespaces: is_set("user/max_user_namespaces", "0"),
            allows_only_root: is_set("kernel/unprivileged_userns_clone", "0"),
        }
    }

    /// `bwrap` is the path of bubblewrap, with its links followed.
    pub fn remedy(&self, bwrap: &Path) -> String {
        if self.allows_no_namespaces {
            sysctl_remedy("user.max_user_namespaces=15000")
        } else if self.allows_only_root {
            sysctl_remedy("kernel.unprivileged_userns_clone=1")
        } else if self.is_in_container {
            "This is a container. Start it with these flags, which let it make namespaces:\n\n\
             --security-opt seccomp=unconfined --security-opt systempaths=unconfined \
             --security-opt apparmor=unconfined\n"
                .to_owned()
        } else if self.is_restricted_by_apparmor {
            self.apparmor_remedy(bwrap)
        } else {
            "It needs user namespaces for ordinary users, and Linux 5.14 or later.".to_owned()
        }
    }

    fn apparmor_remedy(&self, bwrap: &Path) -> String {
        let mut text = "AppArmor keeps bubblewrap from using user namespaces. These commands let \
                        it, for every user of this computer:\n\n"
            .to_owned();
        // Two profiles cannot both be for one program.
        if self.has_stock_profile {
            text.insert_str(0, "If you run Botliga as root, first try it as an ordinary user.\n");
            text += &format!(
                "sudo ln -sf {STOCK_PROFILE} /etc/apparmor.d/disable/\n\
                 sudo apparmor_parser --remove <{STOCK_PROFILE}\n"
            );
        }
        text + &format!(
            "sudo tee /etc/apparmor.d/botliga-bwrap <<'END'\n\
             abi <abi/4.0>,\n\
             profile botliga-bwrap \"{}\" flags=(unconfined) {{\n  userns,\n}}\n\
             END\n\
             sudo apparmor_parser --replace /etc/apparmor.d/botliga-bwrap\n",
            bwrap.display()
        )
    }
}

fn sysctl_remedy(setting: &str) -> String {
    format!(
        "User namespaces are turned off. These commands turn them on:\n\n\
         echo {setting} | sudo tee /etc/sysctl.d/60-botliga.conf\n\
         sudo sysctl --system\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remedy(obstacles: Obstacles) -> String {
        obstacles.remedy(Path::new("/opt/bin/bwrap"))
    }

    #[test]
    fn ubuntu_gets_a_profile_for_the_bubblewrap_that_is_used() {
        let ubuntu = || Obstacles { is_restricted_by_apparmor: true, ..Obstacles::default() };
        let text = remedy(ubuntu());
        assert!(text.contains("\"/opt/bin/bwrap\" flags=(unconfined)") && text.contains("userns,"));
        assert!(!text.contains(STOCK_PROFILE));
        assert!(remedy(Obstacles { has_stock_profile: true, ..ubuntu() }).contains("/disable/"));
        // A container cannot load a profile.
        assert!(remedy(Obstacles { is_in_container: true, ..ubuntu() }).contains("systempaths"));
    }
}
