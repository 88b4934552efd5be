//! The server's TLS certificate. It is read again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use botliga_client::crypto_provider;
use botliga_protocol::pem_file;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

const CHECK_GAP: Duration = Duration::from_secs(1);

/// Why the certificate or its key cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("cannot use {} as `{setting}`: {problem}", .path.display())]
pub struct CertificateError {
    setting: &'static str,
    path: PathBuf,
    problem: String,
}

/// A certificate with its key. New connections get the newest pair that could be used.
#[derive(Debug)]
pub struct Certificate {
    files: Files,
    in_use: RwLock<Arc<CertifiedKey>>,
}

#[derive(Debug)]
struct Files {
    cert: PathBuf,
    key: PathBuf,
}

impl Certificate {
    /// Reads two PEM files, which may be the same one.
    pub fn load(cert: &Path, key: &Path) -> Result<Arc<Self>, CertificateError> {
        let files = Files { cert: cert.to_owned(), key: key.to_owned() };
        let in_use = RwLock::new(Arc::new(files.read()?));
        Ok(Arc::new(Self { files, in_use }))
    }

    /// Starts a thread that follows the files, and returns what shakes hands with clients.
    pub(crate) fn into_acceptor(self: Arc<Self>) -> Result<TlsAcceptor, rustls::Error> {
        let mut config = rustls::ServerConfig::builder_with_provider(crypto_provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(self.clone());
        config.alpn_protocols = vec![b"http/1.1".into(), b"http/1.0".into()];
        std::thread::spawn(move || self.follow_files());
        Ok(Arc::new(config).into())
    }

    fn follow_files(&self) {
        let mut last_error = None;
        loop {
            std::thread::sleep(CHECK_GAP);
            let error = self.files.read().map(|pair| self.take_if_new(pair)).err();
            if let Some(error) = error.as_ref().filter(|_| error != last_error) {
                tracing::warn!("{error}; the old certificate stays in use");
            }
            last_error = error;
        }
    }

    fn take_if_new(&self, pair: CertifiedKey) {
        let mut in_use = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
        if in_use.cert != pair.cert {
            *in_use = Arc::new(pair);
            tracing::info!("a new certificate is in use, from {}", self.files.cert.display());
        }
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.in_use.read().unwrap_or_else(PoisonError::into_inner).clone())
    }
}

impl Files {
    fn read(&self) -> Result<CertifiedKey, CertificateError> {
        let in_cert = |problem: String| CertificateError {
            setting: "tls_cert",
            path: self.cert.clone(),
            problem,
        };
        let in_key = |problem: String| CertificateError {
            setting: "tls_key",
            path: self.key.clone(),
            problem,
        };

        let pem = pem_file::read(&self.cert).map_err(|cause| in_cert(cause.to_string()))?;
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&pem).collect();
        let chain = chain.ok().filter(|chain| !chain.is_empty()).ok_or_else(|| {
            in_cert("it must hold whole blocks that start with BEGIN CERTIFICATE".into())
        })?;
        let pem = pem_file::read(&self.key).map_err(|cause| in_key(cause.to_string()))?;
        let key = PrivateKeyDer::from_pem_slice(&pem)
            .map_err(|_| in_key("it must hold a PRIVATE KEY block with no passphrase".into()))?;

        CertifiedKey::from_der(chain, key, &crypto_provider()).map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => in_key(format!(
                "it is not the key of the first certificate in {}",
                self.cert.display()
            )),
            rustls::Error::InvalidCertificate(cause) => {
                in_cert(format!("its first certificate cannot be read ({cause})"))
            }
            _ => in_key("it must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519".into()),
        })
    }
}
