name: polite-checker
description: Check links politely, and fail only on those that are really broken.
branding:
  icon: link
  color: green

inputs:
  paths:
    description: Files, folders, globs and URLs, separated by spaces or lines. Empty means the config's inputs.
    default: ""
  args:
    description: More flags for `polite-checker check`.
    default: ""
  working-directory:
    description: The folder to run in, which holds the config and the store.
    default: "."
  token:
    description: A github.com token, which confirms links to GitHub in batches.
    # An enterprise server's token must not go to github.com.
    default: ${{ github.server_url == 'https://github.com' && github.token || '' }}
  cache:
    description: Whether to keep results and history between runs.
    default: "true"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.13"
        update-environment: false

    # With -I, no file in the checked repository can stand in for a Python module.
    - id: install
      name: Install polite-checker
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        venv="$RUNNER_TEMP/polite-checker"
        "$PYTHON" -I -m venv "$venv"
        bin="$venv/bin"
        [ -d "$bin" ] || bin="$venv/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "bin=$bin" >> "$GITHUB_OUTPUT"

    - id: restore
      name: Restore results and history
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ inputs.working-directory }}/.polite-checker
        key: polite-checker-${{ github.job }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          polite-checker-${{ github.job }}-
          polite-checker-

    # Inputs travel in the environment and are only split into words, so none can run as a command.
    - id: check
      name: Check links
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CHECK_BIN: ${{ steps.install.outputs.bin }}
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_ARGS: ${{ inputs.args }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        exec "$CHECK_BIN/python" -I - <<'PYTHON'
        import os, shlex, sys
        from polite_checker.cli import main

        try:
            flags, paths = (shlex.split(os.environ[name]) for name in ("CHECK_ARGS", "CHECK_PATHS"))
        except ValueError as error:
            print(f"::error::The action's paths or args cannot be split into words: {error}")
            sys.exit(2)
        sys.argv[1:] = ["check", *flags, "--", *paths]
        main()
        PYTHON

    # A failed check is saved too, or the next run could not tell what is newly broken.
    - name: Save results and history
      if: >-
        always() && steps.restore.outputs.cache-primary-key != ''
        && hashFiles(format('{0}/.polite-checker/*', inputs.working-directory)) != ''
      uses: actions/cache/save@v5
      with:
        path: ${{ inputs.working-directory }}/.polite-checker
        key: ${{ steps.restore.outputs.cache-primary-key }}
