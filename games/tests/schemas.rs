//! The JSON Schemas in `docs/schemas/` are what the types give. `UPDATE_SCHEMAS=1` writes them anew.

use std::path::Path;

use botliga_games::GameKind;

#[test]
fn the_published_schemas_are_fresh() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/schemas");
    for game in GameKind::all() {
        for (name, schema) in ["observation", "action"].into_iter().zip(game.schemas()) {
            let path = folder.join(format!("{game}.{name}.json"));
            let text = format!("{:#}\n", schema.as_value());
            if std::env::var_os("UPDATE_SCHEMAS").is_some() {
                std::fs::write(&path, &text).unwrap();
            }
            let published = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(published == text, "{} is stale", path.display());
        }
    }
}
