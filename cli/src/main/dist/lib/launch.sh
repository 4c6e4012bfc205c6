# shellcheck shell=sh
# What the Unix launchers of a checkout and of the archive share.

# launch LIB ARGUMENT... becomes the JVM, so that signals reach it. LIB holds the jar and jvm.options.
launch() {
  lib=$1
  shift
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "$java" >/dev/null || fail "Java 17 or later is needed, and $java was not found"

  # In an ASCII locale, or one that is not installed, Java cannot name a file such as tést.
  case $(locale charmap 2>&1) in *ANSI_X3.4* | *annot*) export LC_ALL=C.UTF-8 ;; esac

  # Huge pages are worth a twentieth, where Linux gives them on request. Other systems refuse the option.
  ours=
  if grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then ours=-XX:+UseTransparentHugePages; fi

  # Java cannot tell which one of its outputs is a terminal.
  if [ -t 1 ]; then { ours="$ours -Dchainstep.stdout.columns=$(columns)"; } 3>&1; fi
  if [ -t 2 ]; then { ours="$ours -Dchainstep.stderr.columns=$(columns)"; } 3>&2; fi

  # A JVM that cannot start exits with 1, which means that a property broke. So it is tried first, unless it would
  # wait for a debugger. The second try makes way for a collector of the user's choice.
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *jdwp*) ;;
    *) starts || { ours="$ours -XX:-UseParallelGC" && starts; } ||
      fail "no verdict: Java cannot start. It needs version 17 or later, and says:
$said" ;;
  esac
  # By this, the JVM knows the daemons that a Java SUT has started.
  export "CHAINSTEP_JVM_$$=1"
  jvm -Dchainstep.command="$0" -jar "$lib/chainstep.jar" "$@"
}

jvm() {
  if [ -f "$lib/classes.jsa" ]; then set -- -XX:SharedArchiveFile="$lib/classes.jsa" "$@"; fi
  set -f
  # shellcheck disable=SC2086
  exec "$java" @"$lib/jvm.options" $ours ${JAVA_OPTS:-} "$@"
}

starts() {
  said=$(jvm --dry-run -jar "$lib/chainstep.jar" 2>&1 </dev/null)
}

# Of the terminal on descriptor 3.
columns() {
  size=$(stty size <&3 2>/dev/null) || size=
  case $size in *\ [1-9]*) echo "${size#* }" ;; *) echo 80 ;; esac
}

fail() {
  echo "chainstep: $1" >&2
  exit 3
}
