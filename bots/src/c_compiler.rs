//! The command that compiles C or C++, for GCC and Clang or for Microsoft's compiler.

use crate::toolchain::{self, Tool};
use crate::{BUILD_FOLDER, Step};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standard {
    C,
    Cpp17,
    Cpp20,
}

pub(crate) struct Compilation<'a> {
    pub standard: Standard,
    pub sources: Vec<String>,
    /// Searched after the system's own.
    pub header_folders: Vec<String>,
    pub product: &'a str,
}

impl Compilation<'_> {
    /// Microsoft's compiler is used only on a Windows that has no other.
    pub fn step(&self) -> Step {
        let tool = if self.standard == Standard::C { toolchain::C } else { toolchain::CPP };
        let has = |tool| toolchain::locate(tool).is_some();
        match cfg!(windows) && !has(tool) && has(toolchain::MSVC) {
            true => self.for_msvc(),
            false => self.for_gcc(tool),
        }
    }

    fn for_gcc(&self, tool: Tool) -> Step {
        let flags: &[&str] = match self.standard {
            // Windows has no library of this name, and needs none.
            Standard::C if cfg!(windows) => &["-O2"],
            Standard::C => &["-O2", "-lm"],
            Standard::Cpp17 => &["-O2", "-std=c++17"],
            Standard::Cpp20 => &["-O2", "-std=c++20"],
        };
        self.with(tool, "-idirafter", &[flags, &["-o", self.product]].concat())
    }

    fn for_msvc(&self) -> Step {
        let flags: &[&str] = match self.standard {
            Standard::C => &["/std:c17"],
            Standard::Cpp17 => &["/std:c++17", "/EHsc"],
            Standard::Cpp20 => &["/std:c++20", "/EHsc"],
        };
        let objects = format!("{BUILD_FOLDER}/");
        let outputs = ["/Fo:", &objects, "/Fe:", self.product];
        let common = ["/nologo", "/O2", "/utf-8", "/D_USE_MATH_DEFINES"];
        self.with(toolchain::MSVC, "/I", &[flags, &common, &outputs].concat())
    }

    fn with(&self, tool: Tool, header_flag: &str, flags: &[&str]) -> Step {
        let headers = self.header_folders.iter().flat_map(|folder| [header_flag, folder]);
        let words = self.sources.iter().map(String::as_str).chain(headers);
        Step {
            tool: Some(tool),
            words: words.chain(flags.iter().copied()).map(String::from).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn microsofts_compiler_gets_its_own_flags_and_writes_only_to_the_build_folder() {
        let compilation = Compilation {
            standard: Standard::Cpp20,
            sources: vec!["./bot.cpp".into()],
            header_folders: vec!["./include".into()],
            product: "target/bot.exe",
        };
        let line = compilation.for_msvc().words.join(" ");
        assert!(line.starts_with("./bot.cpp /I ./include /std:c++20 /EHsc "), "{line}");
        assert!(line.ends_with(" /Fo: target/ /Fe: target/bot.exe") && !line.contains(" -"));
    }
}
