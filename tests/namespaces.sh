# Ends the test that sources this file, if the system gives no network namespaces.
# Under tests/run on Linux, that is a failure.
if ! unshare --map-root-user --net true 2>/dev/null; then
  if [ "${REQUIRE_TEST_TOOLS:-}" = 1 ] && [ "$(uname)" = Linux ]; then
    echo "failed: this test needs \`unshare --map-root-user --net\`, which this system refuses" >&2
    exit 1
  fi
  echo "skipped: this system gives no network namespaces"
  exit 0
fi
