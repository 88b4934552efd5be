//! Makes Node load a bot as the kind of module that it is written as.

use botliga_protocol::typed_file;
use serde_json::{Value, json};

use super::{Repairs, Result};
use crate::code::{Source, without_txt};
use crate::files::paths::{self, extension_of};
use crate::starters::JAVASCRIPT_LOADER;

const NODE_PACKAGE: &str = "package.json";

impl Repairs<'_> {
    pub(super) fn repair_javascript(
        &mut self,
        source: &Source,
        function: Option<&str>,
        is_starter: bool,
    ) -> Result {
        let (main, facts) = (self.main.clone(), &source.facts);
        let mut packages = paths::folders_above(&main).map(|it| paths::join(it, NODE_PACKAGE));
        let path = packages.find(|path| self.tree.has(path)).unwrap_or(NODE_PACKAGE.to_owned());
        let package = self.tree.read_small(&path).and_then(|it| typed_file::json_of(&it).ok());
        let mut package = package.filter(Value::is_object).unwrap_or(json!({}));
        let was_module = package["type"] == "module";
        let is_module = match &*extension_of(without_txt(&main)) {
            "mjs" => true,
            "cjs" => false,
            _ => facts.is_es_module || (was_module && !facts.is_common_js),
        };
        if is_module != was_module && extension_of(without_txt(&main)) == "js" {
            package["type"] = if is_module { "module" } else { "commonjs" }.into();
            self.write(&path, format!("{package:#}\n"));
        }
        let Some(function) = function else { return Ok(()) };
        if !facts.exports_function {
            let export = match is_module {
                true => format!("export {{ {function} }};"),
                false => format!("module.exports.{function} = {function};"),
            };
            self.write(&main, format!("{}\n{export}\n", self.text(&main)?));
        }
        // A starter's own loop may be the first release's, which loads only a plain module.
        if !(is_starter && was_module && is_module) || facts.is_common_js {
            self.write(JAVASCRIPT_LOADER.0, JAVASCRIPT_LOADER.1);
        }
        Ok(())
    }
}
