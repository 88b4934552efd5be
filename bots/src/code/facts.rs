//! What one source file defines and uses, as its tokens show.

use std::collections::BTreeSet;

use super::tokens::{self, Kind, Token};
use crate::Language;

/// The names that a bot's function may have. The first is preferred.
pub const FUNCTION_NAMES: [&str; 2] = ["bl_act", "act"];
const MAX_IMPORTS: usize = 200;
const MAX_CLASSES: usize = 50;
const MAX_LITERALS: usize = 500;
const MAX_LITERAL_BYTES: usize = 200;
/// How far we look for the end of a list of parameters or of imported names.
const MAX_LIST_TOKENS: usize = 100;
const MAX_JAVA_MODIFIERS: usize = 8;
const JAVA_TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const STANDARD_INPUT: [&str; 7] =
    ["stdin", "fileinput", "run_bot", "cin", "scanf", "getchar", "STDIN_FILENO"];

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// One of [`FUNCTION_NAMES`], if the file defines it.
    pub function: Option<&'static str>,
    /// One of [`FUNCTION_NAMES`], if the file takes it from another.
    pub imported_function: Option<&'static str>,
    /// The function is an argument of a call.
    pub passes_function: bool,
    /// It can be started as a program. Any Python or JavaScript file can.
    pub has_main: bool,
    pub reads_input: bool,
    /// Modules, headers and files, as they are written. A header in `<>` begins with `<`.
    pub imports: Vec<String>,
    pub words: BTreeSet<String>,
    /// Short string literals.
    pub literals: BTreeSet<String>,
    pub java: JavaFacts,
    /// JavaScript with `import` or `export` statements.
    pub is_es_module: bool,
    /// JavaScript with `require`, `module.exports` or `exports`.
    pub is_common_js: bool,
    /// JavaScript that exports the function, or exports something that may hold it.
    pub exports_function: bool,
}

#[derive(Clone, Debug, Default)]
pub struct JavaFacts {
    pub package: String,
    /// Those that are not inside another.
    pub classes: Vec<String>,
    pub public_class: Option<String>,
    pub function_class: Option<String>,
    pub main_class: Option<String>,
}

/// A place in a file: the tokens from there on, and their texts for matching.
#[derive(Clone, Copy)]
struct Place<'a> {
    tokens: &'a [Token<'a>],
    texts: &'a [&'a str],
}

impl Facts {
    pub fn of(source: &str, language: Language) -> Self {
        let tokens = tokens::split(source, language);
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        let words: BTreeSet<&str> =
            tokens.iter().filter(|token| token.kind == Kind::Word).map(|it| it.text).collect();
        let literals = tokens.iter().filter_map(Token::literal);
        let mut facts = Self {
            has_main: language.is_script(),
            passes_function: texts.windows(3).any(
                |three| matches!(three, ["(", name, ")" | ","] if function_name(name).is_some()),
            ),
            reads_input: STANDARD_INPUT.iter().any(|word| words.contains(word)),
            words: words.into_iter().map(String::from).collect(),
            literals: literals
                .filter(|it| it.len() <= MAX_LITERAL_BYTES)
                .take(MAX_LITERALS)
                .map(Into::into)
                .collect(),
            ..Self::default()
        };
        let (mut open_conditions, mut imported_until) = (0, 0);
        for at in 0..tokens.len() {
            let place = Place { tokens: &tokens[at..], texts: &texts[at..] };
            match language {
                Language::Python if at >= imported_until => {
                    imported_until = at + facts.read_python(place);
                }
                Language::Python => {}
                Language::JavaScript => facts.read_javascript(place),
                Language::Java => facts.read_java(place),
                Language::C | Language::Cpp => facts.read_c(place, &mut open_conditions),
                Language::Rust => facts.read_rust(place),
            }
        }
        facts
    }

    /// Returns how many tokens belong to an import that begins here.
    fn read_python(&mut self, place: Place) -> usize {
        let is_at_margin = place.tokens[0].is_at_margin;
        match place.texts {
            ["def", name, "(", ..] | [name, "=" | ":", ..] if is_at_margin => self.define(name),
            ["async", "def", name, "(", ..] if is_at_margin => self.define(name),
            // It may be indented under `if` or `try`, unless it is a method.
            ["def", "bl_act", "(", first, ..] if !matches!(*first, "self" | "cls") => {
                self.define("bl_act");
            }
            // Otherwise it is a question to a person, or a test with one observation.
            ["input", "(", next, ..] => {
                self.reads_input |=
                    *next == ")" && (self.words.contains("while") || self.words.contains("iter"));
            }
            ["open", "(", ")" | ",", ..] => self.reads_input = true,
            ["import" | "from", ..] => return self.read_python_import(place),
            _ => {}
        }
        0
    }

    /// `from a import b` may import the module `a.b`, so that is noted.
    fn read_python_import(&mut self, place: Place) -> usize {
        let statement = place.python_statement();
        let Some(keyword) = statement.iter().position(|text| *text == "import") else { return 0 };
        let package = statement[..keyword].get(1..).unwrap_or_default().concat();
        let names = statement[keyword + 1..].split(|text| matches!(*text, "," | "(" | ")"));
        for words in names.filter(|words| !words.is_empty()) {
            let name = words.split(|word| *word == "as").next().unwrap_or_default().concat();
            self.import(format!("{package}.{name}").trim_matches('.'));
            if keyword > 0 {
                let known_as = function_name(words[words.len() - 1]);
                self.imported_function = self.imported_function.or(known_as);
            }
        }
        statement.len()
    }

    fn read_javascript(&mut self, place: Place) {
        match place.texts {
            ["function", name, "(", ..] | ["const" | "let" | "var", name, "=", ..]
                if place.tokens[0].depth == 0 =>
            {
                self.define(name);
            }
            ["exports", ".", name, "=", ..] => {
                self.is_common_js = true;
                self.export(name);
            }
            ["module", ".", "exports", "=", ..] => {
                self.is_common_js = true;
                self.export_object(place);
            }
            ["export", "{" | "default", ..] => {
                self.is_es_module = true;
                self.export_object(place);
            }
            ["export", "async", "function", name, ..]
            | ["export", "function" | "const" | "let" | "var" | "class" | "*", name, ..] => {
                self.is_es_module = true;
                self.export(name);
            }
            ["import", next, ..] if !matches!(*next, "(" | ":") => {
                self.is_es_module = true;
                self.import_literal(place.tokens[1]);
            }
            ["from", _, ..] => self.import_literal(place.tokens[1]),
            [how @ ("require" | "import"), "(", _, ..] => {
                self.is_common_js |= *how == "require";
                self.import_literal(place.tokens[2]);
            }
            ["readFileSync" | "readSync", "(", ")" | ",", ..] => self.reads_input = true,
            _ => {}
        }
    }

    fn read_java(&mut self, place: Place) {
        let (java, depth) = (&mut self.java, place.tokens[0].depth);
        match place.texts {
            ["package", rest @ ..] if depth == 0 => {
                let name = rest.iter().take(MAX_LIST_TOKENS).take_while(|text| **text != ";");
                java.package = name.copied().collect();
            }
            ["public", rest @ ..] if depth == 0 => {
                let mut heading = rest.iter().take(MAX_JAVA_MODIFIERS);
                let keyword = heading.find(|word| JAVA_TYPE_KEYWORDS.contains(word));
                java.public_class = keyword.and(heading.next()).map(|name| (*name).to_owned());
            }
            [keyword, name, ..]
                if depth == 0
                    && JAVA_TYPE_KEYWORDS.contains(keyword)
                    && java.classes.len() < MAX_CLASSES =>
            {
                java.classes.push((*name).to_owned());
            }
            ["void", "main", "(", ..] => {
                java.main_class = java.main_class.take().or(java.classes.last().cloned());
                self.has_main = true;
            }
            ["Json", name, "(", ..] if depth == 1 && function_name(name).is_some() => {
                if self.function != Some(FUNCTION_NAMES[0]) {
                    java.function_class = java.classes.last().cloned();
                }
                self.define(name);
            }
            ["System", ".", "in", ..] => self.reads_input = true,
            _ => {}
        }
    }

    fn read_c(&mut self, place: Place, open_conditions: &mut u32) {
        match place.texts {
            ["#", "include", "<", name, ">", ..] => self.import(&format!("<{name}")),
            ["#", "include", _, ..] => self.import_literal(place.tokens[2]),
            ["#", "if" | "ifdef" | "ifndef", ..] => *open_conditions += 1,
            ["#", "endif", ..] => *open_conditions = open_conditions.saturating_sub(1),
            // Under `#if`, it is usually a helper's own test.
            ["main", "(", ..] => self.has_main |= *open_conditions == 0 && place.has_body(),
            ["bl_act", "(", ..] if place.has_body() => self.define("bl_act"),
            [before, "act", "(", ..]
                if *before != ":" && place.tokens[0].depth == 0 && place.skip(1).has_body() =>
            {
                self.define("act");
            }
            _ => {}
        }
    }

    fn read_rust(&mut self, place: Place) {
        match place.texts {
            ["fn", "main", "(", ..] if place.tokens[0].depth == 0 => self.has_main = true,
            ["fn", name, "(", ..] if place.tokens[0].depth == 0 => self.define(name),
            ["mod", name, ";", ..] => self.import(name),
            _ => {}
        }
    }

    fn define(&mut self, name: &str) {
        if self.function != Some(FUNCTION_NAMES[0]) {
            self.function = function_name(name).or(self.function);
        }
    }

    fn export(&mut self, name: &str) {
        self.exports_function |= function_name(name).is_some();
        self.define(name);
    }

    /// Such as `export { a, b }` or `module.exports = { a }`.
    fn export_object(&mut self, place: Place) {
        self.exports_function = true;
        let inside = place.texts.iter().take(MAX_LIST_TOKENS).take_while(|text| **text != "}");
        inside.for_each(|name| self.define(name));
    }

    fn import_literal(&mut self, token: Token) {
        token.literal().into_iter().for_each(|written| self.import(written));
    }

    fn import(&mut self, written: &str) {
        if self.imports.len() < MAX_IMPORTS && written.len() <= MAX_LITERAL_BYTES {
            self.imports.push(written.to_owned());
        }
    }
}

impl<'a> Place<'a> {
    fn skip(self, count: usize) -> Self {
        Self { tokens: &self.tokens[count..], texts: &self.texts[count..] }
    }

    /// Whether a `{` follows the parameters of the function that is named here.
    fn has_body(self) -> bool {
        let after = self.texts.iter().take(MAX_LIST_TOKENS).skip_while(|text| **text != ")");
        after.copied().find(|text| !matches!(*text, ")" | "noexcept" | "try")) == Some("{")
    }

    /// It ends with its line, unless a bracket is open.
    fn python_statement(self) -> &'a [&'a str] {
        let (line, mut is_in_brackets) = (self.tokens[0].line, false);
        let tokens = self.tokens.iter().take(MAX_LIST_TOKENS).take_while(|token| {
            let belongs = token.text != ";" && (is_in_brackets || token.line == line);
            is_in_brackets = token.text == "(" || (is_in_brackets && token.text != ")");
            belongs
        });
        &self.texts[..tokens.count()]
    }
}

fn function_name(word: &str) -> Option<&'static str> {
    FUNCTION_NAMES.into_iter().find(|name| *name == word)
}
