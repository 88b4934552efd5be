//! Certificates for servers under test.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

/// The flags of a server that uses what [`Authority::issue_into`] has written.
pub const TLS_FLAGS: &str = "--tls-cert cert.pem --tls-key key.pem";

pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn named(name: &str) -> Self {
        let mut params = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        params.distinguished_name.push(DnType::CommonName, name);
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    /// Its own certificate, for `--ca-cert`.
    pub fn pem(&self) -> String {
        self.0.pem()
    }

    pub fn key_pem(&self) -> String {
        self.0.key().serialize_pem()
    }

    /// Writes `cert.pem` and `key.pem`, which are valid for `host` until `last_year`.
    pub fn issue_into(&self, folder: &std::path::Path, host: &str, last_year: i32) {
        let mut params = CertificateParams::new([host.to_owned()]).unwrap();
        params.not_after = rcgen::date_time_ymd(last_year, 12, 31);
        let key = KeyPair::generate().unwrap();
        let certificate = params.signed_by(&key, &self.0).unwrap();
        std::fs::write(folder.join("cert.pem"), certificate.pem()).unwrap();
        std::fs::write(folder.join("key.pem"), key.serialize_pem()).unwrap();
    }

    /// Makes an authority whose own certificate is `ca.pem`, and lets it certify 127.0.0.1.
    pub fn for_loopback(folder: &std::path::Path) -> Self {
        let authority = Self::named("the usual authority");
        std::fs::write(folder.join("ca.pem"), authority.pem()).unwrap();
        authority.issue_into(folder, "127.0.0.1", 3000);
        authority
    }
}
