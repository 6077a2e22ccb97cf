# Sourced after setup.sh. Runs steps side by side, and stops them all when one fails.
# shellcheck shell=bash

# A shell that is told to stop waits for its children, so that nothing outlives the script.
wait_when_stopped() { trap 'wait; exit 143' TERM; }

# run_steps FUNCTION: the steps get a process group of their own, which a failure or a signal can stop as a whole.
run_steps() {
  LOGS=$(mktemp -d)
  set -m
  (wait_when_stopped; "$1") </dev/null &
  STEPS=$!
  set +m
  trap 'kill -TERM -- "-$STEPS" 2>/dev/null || true; wait; rm -rf "$LOGS"' EXIT
  if wait "$STEPS"; then
    heading "Passed in $SECONDS s"
  else
    heading "FAILED: $(cat "$LOGS/failed" 2>/dev/null)"
    exit 1
  fi
}

# in_parallel FUNCTION...: runs them at once, and returns when all have.
in_parallel() {
  local name pid pids=()
  for name in "$@"; do
    (wait_when_stopped; "$name") &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done
}

# step TITLE COMMAND...: prints the output in one piece at the end, so that steps do not interleave.
step() {
  local title=$1 log status=0 TIMEFORMAT='%0R s, using %0U + %0S s of processor time'
  shift
  log=$(mktemp "$LOGS/XXXXXX")
  echo "-- Started: $title"
  # Run as a condition, the command would ignore `set -e`. In the background it does not.
  (wait_when_stopped; time { (wait_when_stopped; "$@") >"$log" 2>&1; }) 2>"$log.time" &
  wait $! || status=$?
  printf '\n== %s (%s)\n%s\n' "$title" "$(cat "$log.time")" "$(cat "$log")"
  [ "$status" != 0 ] || return 0
  echo "$title" >>"$LOGS/failed"
  kill -TERM 0
}
