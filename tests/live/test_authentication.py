"""Each authentication method against HTCondor's programs, with Parley as client and as server."""

import itertools
import os
import signal
import socket
import subprocess
import unittest
from unittest import mock

import auth_services
from auth_services import Kdc, make_certificate
from live_case import LiveCase
from live_pool import ENVIRONMENT, POOL_TOOL, USER, secure
from ports import unused_port

ADA = "ada@example.org"
needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can act as two users, or mount")
needs_services = unittest.skipUnless(
    auth_services.unpacked_services(), "run tests/tools/get-auth-services build/auth-services"
)


def only_by(method, daemon, administrator):
    """The pool's own programs have FS too, but the negotiator has no way around the method."""
    return secure(f"FS, {method}", USER) + (
        f"NEGOTIATOR.SEC_DEFAULT_AUTHENTICATION_METHODS = {method}\n"
        f"NEGOTIATOR.SEC_CLIENT_AUTHENTICATION_METHODS = {method}\n"
        "NEGOTIATOR.SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false\n"
        "SEC_ENABLE_REMOTE_ADMINISTRATION = false\n"
        f"ALLOW_NEGOTIATOR = {daemon}\n"
        "NEGOTIATOR.ALLOW_WRITE = $(ALLOW_ADMINISTRATOR)\n"
        "NEGOTIATOR.ALLOW_DAEMON = $(ALLOW_ADMINISTRATOR)\n"
        f"NEGOTIATOR.ALLOW_ADMINISTRATOR = {administrator}\n"
    )


class Authentication(LiveCase):
    def start(self, method, daemon, administrator, config=""):
        self.method, self.calls = method, itertools.count()
        self.pool.start(only_by(method, daemon, administrator) + config)

    def assert_admitted(self):
        """A match takes calls to the collector and the schedd, and condor_userprio calls the negotiator."""
        self.pool.start_daemon()
        self.pool.submit(1, 900)
        self.pool.tool("condor_userprio", "-setfactor", ADA, "250")
        self.assertEqual(self.pool.factor(ADA), 250)
        self.pool.wait("the job runs", lambda: sum(self.pool.running().values()), 1)

    def attempt(self, command, outside=(), **settings):
        """`outside` comes before the change to the pool's user."""
        run = [*outside, POOL_TOOL, "run", str(self.pool.folder), *command]
        return self.pool.execute(run, "", self.pool.tool_settings | settings)

    def assert_caller_refused(self, logged, prefix=(), outside=(), **settings):
        result = self.attempt([*prefix, "condor_userprio", "-setfactor", ADA, "7"], outside, **settings)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(self.pool.factor(ADA), 250)
        self.pool.wait(f"the log says: {logged}", lambda: logged in self.log())

    def call_pool(self, prefix=(), outside=(), **settings):
        """The parley command calls the collector and the schedd by the method."""
        command = [*prefix, self.parley, "snapshot", f"snapshot{next(self.calls)}"]
        return self.attempt(command, outside, SEC_CLIENT_AUTHENTICATION_METHODS=self.method, **settings)

    def assert_call_works(self, prefix=(), **settings):
        result = self.call_pool(prefix, **settings)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_call_fails(self, message, prefix=(), outside=(), **settings):
        result = self.call_pool(prefix, outside, **settings)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(message, result.stderr)

    def test_password(self):
        for name in ("password", "wrong"):
            (self.pool.folder / name).touch(mode=0o600)
            # Only what comes before a NUL counts.
            (self.pool.folder / name).write_bytes(os.urandom(16).hex().encode() + b"\0rest")
        # Lists that were written before HTCondor 23.9 have the former name.
        self.start(
            "PASSWORD", "condor@password", "condor_pool@*", "SEC_PASSWORD_FILE = $(LOCAL_DIR)/password\n"
        )
        self.assert_admitted()
        wrong = {"SEC_PASSWORD_FILE": str(self.pool.folder / "wrong")}
        self.assert_caller_refused("PASSWORD: the caller has another key", **wrong)
        self.assert_call_works(ALLOW_CLIENT="condor@password")
        self.assert_call_fails("PASSWORD: it has another key", **wrong)
        self.assert_call_fails("it is 'condor@password', whom ALLOW_CLIENT", DENY_CLIENT="condor@*")

    def test_ssl(self):
        pool, folder = self.pool, self.pool.folder
        make_certificate(pool, "ca", "/CN=Authority")
        make_certificate(pool, "other-ca", "/CN=Other authority")
        make_certificate(pool, "host", "/O=Site/CN=Manager", "ca", "subjectAltName=DNS:localhost")
        make_certificate(pool, "boss", "/O=Site/CN=Boss Person", "ca")
        make_certificate(
            pool, "proxy", "/O=Site/CN=Boss Person/CN=1", "boss", "proxyCertInfo=language:id-ppl-inheritAll"
        )
        make_certificate(pool, "guest", "/O=Elsewhere/CN=Boss Person", "ca")
        make_certificate(pool, "forged", "/O=Site/CN=Boss Person", "other-ca")
        (folder / "proxy.pem").write_text(pool.read("proxy.pem") + pool.read("boss.pem"))
        (folder / "map").write_text('SSL "^/O=Site/CN=Manager$" manager@Site.Example\n@include map.d\n')
        (folder / "map.d").mkdir()
        (folder / "map.d/people").write_text('ssl "^/O=Site/CN=(\\w+) Person$" \\1\n')

        def showing(name):
            return {
                f"AUTH_SSL_CLIENT_{kind}FILE": f"{folder}/{name}.{ending}"
                for kind, ending in (("CERT", "pem"), ("KEY", "key"))
            }

        config = "".join(
            f"AUTH_SSL_{side}_CERTFILE = /nonexistent, {folder}/host.pem\n"
            f"AUTH_SSL_{side}_KEYFILE = /nonexistent, {folder}/host.key\n"
            f"AUTH_SSL_{side}_CAFILE = {folder}/ca.pem\n"
            f"AUTH_SSL_{side}_USE_DEFAULT_CAS = false\n"
            for side in ("CLIENT", "SERVER")
        )
        config += f"CERTIFICATE_MAPFILE = {folder}/map\nAUTH_SSL_ALLOW_CLIENT_PROXY = true\n"
        self.start("SSL", "manager@site.example", "Boss@example.org", config)
        port = pool.address.partition(":")[2]
        pool.configure(
            f"COLLECTOR_HOST = localhost:{port}\nALLOW_CLIENT = manager@site.example, *@unmapped\n"
        )
        pool.tool_settings = showing("boss")
        self.assert_admitted()
        pool.tool("condor_userprio", "-setfactor", ADA, "250", **showing("proxy"))

        self.assert_caller_refused("SSL: its certificate is not trusted", **showing("forged"))
        self.assert_caller_refused("has no line for '/O=Elsewhere/CN=Boss Person'", **showing("guest"))
        self.assert_caller_refused("refused to unauthenticated@unmapped", **showing("nothing"))

        distrust = {"AUTH_SSL_CLIENT_CAFILE": f"{folder}/other-ca.pem"}
        self.assert_call_fails("SSL: its certificate is not trusted", **distrust)
        pinned = distrust | {"SEC_KNOWN_HOSTS": f"{folder}/pinned"}
        for host, name, is_trusted in (
            ("localhost", "ca", True),
            ("localhost", "host", True),
            ("localhost", "boss", False),
            ("!localhost", "ca", False),
            ("elsewhere", "ca", False),
        ):
            encoded = "".join(pool.read(f"{name}.pem").splitlines()[1:-1])
            (folder / "pinned").write_text(f"{host} SSL {encoded}\n")
            self.assertEqual(self.call_pool(**pinned).returncode == 0, is_trusted, f"{name} for {host}")
        misnamed = {"COLLECTOR_HOST": f"<{pool.address}?alias=cm.example.org>"}
        self.assert_call_fails("is not for the host cm.example.org", **misnamed)
        self.assert_call_works(SSL_SKIP_HOST_CHECK="true", **misnamed)
        self.assert_call_fails("SSL: it gives up on TLS", **showing("forged"))

        # A change of the map file ends the rights that it gave.
        (folder / "map.d/people").write_text('SSL "Boss Person" demoted\n')
        pool.tool("condor_reconfig", "-daemon", "negotiator")
        pool.wait(
            "the map is read again",
            lambda: pool.attempt("condor_userprio", "-setfactor", ADA, "250").returncode != 0,
        )
        self.assert_caller_refused("refused to demoted@example.org")

        pool.stop_daemon()
        pool.configure(
            "NEGOTIATOR.AUTH_SSL_REQUIRE_CLIENT_CERTIFICATE = true\n"
            "NEGOTIATOR.AUTH_SSL_REQUIRE_CLIENT_MAPPING = true\n"
            "NEGOTIATOR.ALLOW_ADMINISTRATOR = *\n"
        )
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", ADA, "250")
        unmapped = "SSL: CERTIFICATE_MAPFILE has no line for '/CN=Authority'"
        self.assert_caller_refused(unmapped, **showing("ca"))
        self.assert_caller_refused("SSL: the caller has no certificate", **showing("nothing"))

    @needs_services
    def test_kerberos(self):
        pool = self.pool
        auth_services.copy_services(pool)
        kdc = Kdc(pool, "kdc", unused_port(1))
        # It has the same names and other keys.
        impostor = Kdc(pool, "impostor", unused_port(2))
        for name in {"localhost", socket.gethostname().lower()}:
            kdc.add(f"host/{name}", "host.keytab")
            impostor.add(f"host/{name}", "unused.keytab")
        kdc.add("boss/admin", "boss.keytab")
        kdc.add("guest", "guest.keytab")
        impostor.add("boss/admin", "forged.keytab")
        (pool.folder / "realms").write_text("EXAMPLE.ORG = site.example\n")
        (pool.folder / "other-realms").write_text("OTHER.ORG = site.example\n")
        self.enterContext(mock.patch.dict(ENVIRONMENT, kdc.environment))
        self.start(
            "KERBEROS",
            "condor@site.example",
            "boss@site.example",
            "KERBEROS_SERVER_KEYTAB = $(LOCAL_DIR)/host.keytab\nKERBEROS_MAP_FILE = $(LOCAL_DIR)/realms\n",
        )
        kdc.start()
        impostor.start()
        guest = kdc.log_in("guest", "guest.keytab")
        ENVIRONMENT.update(word.split("=") for word in kdc.log_in("boss/admin", "boss.keytab")[1:])
        forged = impostor.log_in("boss/admin", "forged.keytab")
        self.assert_admitted()
        self.assert_caller_refused("refused to guest@site.example", guest)
        self.assert_caller_refused("KERBEROS: ", forged)
        self.assert_caller_refused("KERBEROS: the caller has no ticket", ["env", "KRB5CCNAME=/nonexistent"])
        self.assert_call_works(guest, ALLOW_CLIENT="condor@site.example")
        self.assert_call_fails("KERBEROS: it refuses our ticket", forged)
        self.assert_call_fails("lacks the realm", KERBEROS_MAP_FILE=str(pool.folder / "other-realms"))

    @needs_root
    @needs_services
    def test_munge(self):
        if not auth_services.hide_system_munged():
            self.skipTest("there are no mount namespaces here")
        pool = self.pool
        auth_services.copy_services(pool)
        (pool.folder / "map").write_text("MUNGE ^nobody$ munged\n")
        self.start(
            "MUNGE", "munged@example.org", "munged@example.org", "CERTIFICATE_MAPFILE = $(LOCAL_DIR)/map\n"
        )
        other_key = auth_services.start_munged(pool, "other-munged")
        auth_services.start_munged(pool, "munged")
        subprocess.run(["mount", "--bind", pool.folder / "munged", auth_services.MUNGE_FOLDER], check=True)
        self.addCleanup(subprocess.run, ["umount", auth_services.MUNGE_FOLDER])
        self.assert_admitted()
        self.assert_caller_refused("MUNGE: munged refuses the credential", outside=other_key)
        self.assert_call_works()
        self.assert_call_fails("MUNGE: its munged refuses our credential", outside=other_key)

    def test_claimtobe(self):
        self.start(
            "CLAIMTOBE",
            "manager@example.org",
            "boss@example.org",
            "SEC_CLAIMTOBE_INCLUDE_DOMAIN = true\nNEGOTIATOR.SEC_CLAIMTOBE_USER = manager\n"
            "COLLECTOR.DENY_READ = banned@example.org\n",
        )
        self.pool.tool_settings = {"SEC_CLAIMTOBE_USER": "boss"}
        self.assert_admitted()
        self.assert_caller_refused("refused to guest@example.org", SEC_CLAIMTOBE_USER="guest")
        self.assert_call_works()
        denial = "to 'banned@example.org'; see its ALLOW_READ and DENY_READ"
        self.assert_call_fails(denial, **{"TOOL.SEC_CLAIMTOBE_USER": "banned"})
        self.assert_call_fails("it is 'unauthenticated@unmapped', whom ALLOW_CLIENT", ALLOW_CLIENT="condor@*")

    @needs_root
    def test_fs_remote(self):
        pool, shared = self.pool, self.pool.folder / "shared"
        shared.mkdir()
        shared.chmod(0o1777)
        (pool.folder / "map").write_text("FS_REMOTE ^(.*)$ remote-\\1\n")
        self.start(
            "FS_REMOTE",
            f"remote-{USER}",
            f"remote-{USER}",
            f"FS_REMOTE_DIR = {shared}\nCERTIFICATE_MAPFILE = $(LOCAL_DIR)/map\n",
        )
        self.assert_admitted()
        # This caller is on a host that has another folder by that name.
        elsewhere = ["unshare", "--mount", "sh", "-c", f'mount -t tmpfs other {shared} && exec "$@"', "sh"]
        if pool.execute([*elsewhere, "true"]).returncode != 0:
            self.skipTest("there are no mount namespaces here")
        self.assert_caller_refused("FS_REMOTE: the caller made no folder", outside=elsewhere)
        self.assert_call_works()
        self.assert_call_fails("FS_REMOTE: it does not see our folder", outside=elsewhere)
        pool.wait("no folder is left", lambda: list(shared.iterdir()), [])

    def test_the_collectors_administrators_are_the_negotiators(self):
        pool = self.pool
        pool.start(
            secure("FS, CLAIMTOBE", USER) + "SEC_CLAIMTOBE_INCLUDE_DOMAIN = true\n"
            "NEGOTIATOR.ALLOW_ADMINISTRATOR = boss@example.org\n"
        )
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", ADA, "250")
        self.assertEqual(pool.factor(ADA), 250)
        guest = {"SEC_CLIENT_AUTHENTICATION_METHODS": "CLAIMTOBE", "SEC_CLAIMTOBE_USER": "guest"}
        self.assert_caller_refused("from guest@example.org", **guest)
        shown = pool.tool("condor_status", "-negotiator", "-long", **guest)
        shown += pool.tool(
            "condor_status", "-negotiator", "-direct", pool.advertised("MyAddress")[0], "-long"
        )
        self.assertEqual(shown.count("MyAddress"), 2)
        self.assertNotIn("admin_", shown + self.log())

        pool.configure("SEC_ENABLE_REMOTE_ADMINISTRATION = false\n")
        os.kill(int(pool.read("run/parleyd.pid")), signal.SIGHUP)
        pool.wait(
            "it is off", lambda: pool.attempt("condor_userprio", "-setfactor", ADA, "250").returncode != 0
        )
        self.assert_caller_refused(f"refused -setfactor {ADA} 7 from {USER}")


if __name__ == "__main__":
    unittest.main()
