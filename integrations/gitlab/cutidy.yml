# A GitLab job that lints with cutidy, and shows the findings in the merge request's Code Quality
# report. Paste it into .gitlab-ci.yml, or include it and override the variables.
cutidy:
  stage: test
  image: debian:12
  variables:
    # The URL or path of cutidy's tarball, and its checksum. Not needed if the image has cutidy.
    CUTIDY_ARCHIVE: ""
    CUTIDY_SHA256: ""
    # Options and paths, one on each line.
    CUTIDY_ARGUMENTS: ""
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
    # --changed-since needs the history.
    GIT_DEPTH: "0"
  cache:
    key: cutidy
    paths: [.cache/cutidy]
  before_script:
    - |
      if [ ! -d /usr/include/c++ ] || ! { command -v curl && command -v git; } >/dev/null; then
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends ca-certificates curl git libstdc++-12-dev
      fi
    - |
      if [ -n "$CUTIDY_ARCHIVE" ]; then
        folder=$(mktemp -d)
        case $CUTIDY_ARCHIVE in
          *://*) curl -fsSLg --retry 3 -o "$folder/archive" --url "$CUTIDY_ARCHIVE" ;;
          *) cp -- "$CUTIDY_ARCHIVE" "$folder/archive" ;;
        esac
        [ -z "$CUTIDY_SHA256" ] || echo "$CUTIDY_SHA256  $folder/archive" | sha256sum --check
        tar -xzf "$folder/archive" -C "$folder" --strip-components=1
        export PATH="$folder/bin:$PATH"
      fi
      command -v cutidy >/dev/null || { echo "Set CUTIDY_ARCHIVE to cutidy's tarball." >&2; exit 2; }
  script:
    - |
      set --
      while read -r argument; do
        [ -z "$argument" ] || set -- "$@" "$argument"
      done <<END
      $CUTIDY_ARGUMENTS
      END
      status=0
      report=$(mktemp)
      cutidy check --format=json -o "$report" "$@" || status=$?
      if [ -s "$report" ]; then
        cutidy merge --quiet --fail-on=never "$report" || status=$?
        cutidy merge --quiet --fail-on=never --format=gitlab -o gl-code-quality-report.json "$report"
      fi
      exit $status
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
