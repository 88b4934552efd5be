//! Types that have one shape in JSON and another in bincode.
//!
//! bincode cannot read an internally tagged enum, and a skipped field silently corrupts it. These
//! macros define a type once and choose its serde shape by the format in use.

/// *Unstable.* Implements serde for `$name` through the mirror types `Readable` and `Compact` in scope.
#[macro_export]
macro_rules! serde_by_format {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    Readable::serialize(self, serializer)
                } else {
                    Compact::serialize(self, serializer)
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                if source.is_human_readable() {
                    Readable::deserialize(source)
                } else {
                    Compact::deserialize(source)
                }
            }
        }
    };
}

/// *Unstable.* An enum whose JSON names its variant in the field `$tag`, as in `{"kind":"play"}`.
#[macro_export]
macro_rules! tagged_enum {
    (tag = $tag:literal; $(#[$meta:meta])* pub enum $name:ident $variants:tt) => {
        $(#[$meta])*
        pub enum $name $variants

        // The mirrors copy the enum's layout, whose size its author has weighed.
        #[allow(clippy::large_enum_variant)]
        const _: () = {
            type Target = $name;

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Target", tag = $tag, rename_all = "snake_case")]
            enum Readable $variants

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Target")]
            enum Compact $variants

            $crate::serde_by_format!($name);
        };
    };
}

/// *Unstable.* A struct whose JSON leaves out every field that has its default value.
#[macro_export]
macro_rules! sparse_struct {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        const _: () = {
            type Target = $name;

            fn is_default<T: Default + PartialEq>(value: &T) -> bool {
                *value == T::default()
            }

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Target")]
            struct Readable {
                $(#[serde(default, skip_serializing_if = "is_default")] $field: $type,)*
            }

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Target")]
            struct Compact {
                $($field: $type,)*
            }

            $crate::serde_by_format!($name);
        };
    };
}
