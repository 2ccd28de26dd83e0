"""The authorities behind SSL, KERBEROS and MUNGE, each private to one test's pool."""

import ctypes
import os
import platform
import shutil
import subprocess
from pathlib import Path

from live_pool import Pool

CLONE_NEWNS = 0x20000
MUNGE_FOLDER = "/run/munge"
REALM = "EXAMPLE.ORG"


def unpacked_services() -> Path | None:
    """Where get-auth-services has put the KDC and munged, if it has."""
    folder = Path(os.environ["PARLEY_BIN"]).parent / "auth-services"
    return folder if (folder / ".ready").exists() else None


def copy_services(pool: Pool) -> Path:
    """The pool's user may be unable to reach the build folder."""
    unpacked = unpacked_services()
    assert unpacked
    return Path(shutil.copytree(unpacked, pool.folder / "services", True, shutil.ignore_patterns("share")))


def make_certificate(pool: Pool, name: str, subject: str, issuer: str = "", *extensions: str) -> None:
    """Writes NAME.pem and NAME.key in the pool's folder. Without an issuer, it is an authority."""
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-subj", subject, "-keyout", f"{name}.key", "-out", f"{name}.pem"]
    if issuer:
        command += ["-CA", f"{issuer}.pem", "-CAkey", f"{issuer}.key"]
        for extension in ("basicConstraints=CA:false", *extensions):
            command += ["-addext", extension]
    subprocess.run(command, cwd=pool.folder, check=True, capture_output=True)


class Kdc:
    """A KDC on 127.0.0.1. Make it before the pool starts, and give the pool's programs its environment."""

    def __init__(self, pool: Pool, name: str, port: int) -> None:
        self.pool = pool
        self.folder = pool.folder / name
        self.folder.mkdir()
        services = pool.folder / "services"
        libraries = [f"{services}/{top}/{platform.machine()}-linux-gnu" for top in ("usr/lib", "lib")]
        address = f"127.0.0.1:{port}"
        (self.folder / "krb5.conf").write_text(
            f"""[libdefaults]
                default_realm = {REALM}
                dns_lookup_kdc = false
                dns_lookup_realm = false
                dns_canonicalize_hostname = false
                qualify_shortname = ""
            [realms]
                {REALM} = {{
                    kdc = {address}
                    kdc_listen = {address}
                    kdc_tcp_listen = {address}
                    database_name = {self.folder}/principals
                    key_stash_file = {self.folder}/stash
                }}
            [domain_realm]
                localhost = {REALM}
            [dbmodules]
                db_module_dir = {libraries[0]}/krb5/plugins/kdb
            [logging]
                default = STDERR
            """
        )
        self.environment = {
            "KRB5_CONFIG": str(self.folder / "krb5.conf"),
            "KRB5_KDC_PROFILE": str(self.folder / "krb5.conf"),
            "KRB5CCNAME": str(self.folder / "tickets"),
            "KRB5RCACHEDIR": str(self.folder),
        }
        self.own_environment = self.environment | {
            "LD_LIBRARY_PATH": ":".join(libraries),
            "PATH": f"{services}/usr/sbin:{services}/usr/bin:{os.environ['PATH']}",
        }
        self.run("kdb5_util", "create", "-s", "-P", os.urandom(16).hex())

    def run(self, *command: str) -> None:
        subprocess.run(command, env=self.own_environment, check=True, stdout=subprocess.DEVNULL)

    def add(self, principal: str, keytab: str) -> None:
        """Makes the principal, and adds its key to that file in the pool's folder."""
        self.run("kadmin.local", "addprinc", "-randkey", principal)
        self.run("kadmin.local", "ktadd", "-k", str(self.pool.folder / keytab), principal)

    def as_pool_user(self, *command: str) -> list[str]:
        return ["env", *(f"{name}={value}" for name, value in self.own_environment.items()), *command]

    def start(self) -> None:
        self.pool.spawn(self.folder.name, *self.as_pool_user("krb5kdc", "-n"))

    def log_in(self, principal: str, keytab: str) -> list[str]:
        """Returns the words that make a command run with that principal's tickets."""
        cache = f"KRB5CCNAME={self.folder}/{keytab}.tickets"
        kinit = self.as_pool_user(cache, "kinit", "-k", "-t", keytab, principal)
        self.pool.wait(f"{principal} has a ticket", lambda: self.pool.attempt(*kinit).returncode, 0)
        return ["env", f"KRB5_CONFIG={self.environment['KRB5_CONFIG']}", cache]


def hide_system_munged() -> bool:
    """Gives this process and its children an empty /run of their own, if it may. munged's socket is fixed."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNS) != 0:
        return False
    for arguments in (["--make-rprivate", "/"], ["--no-mtab", "-t", "tmpfs", "run", "/run"]):
        if subprocess.run(["mount", *arguments]).returncode != 0:
            return False
    os.mkdir(MUNGE_FOLDER)
    return True


def start_munged(pool: Pool, name: str) -> list[str]:
    """Starts one with a new key. Returns the words that make a command, which root runs, use it."""
    folder = pool.folder / name
    pool.tool("sh", "-c", 'mkdir -m 755 "$0"; umask 077; head -c 128 /dev/urandom >"$0/key"', name)
    files = [f"--{kind}-file={folder}/{kind}" for kind in ("key", "pid", "seed")]
    socket = folder / "munge.socket.2"
    munged = str(pool.folder / "services/usr/sbin/munged")
    pool.spawn(name, munged, "--foreground", "--origin=127.0.0.1", f"--socket={socket}", *files)
    pool.wait("munged listens", socket.exists)
    return ["unshare", "--mount", "sh", "-c", f'mount --bind {folder} {MUNGE_FOLDER} && exec "$@"', "sh"]
