# A long search, spread over machines. To use it in your own repository, change the two `./chainstep` commands: add
# your --sut or --classpath to the first. docs/failures.md explains shards and reports.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed; by default the number of this workflow run
        required: false

permissions:
  contents: read

env:
  # The same in every shard, and in a re-run of one.
  SEED: ${{ inputs.seed || github.run_id }}

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Search
        timeout-minutes: 50
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # With exec, the signal of a timeout reaches Chainstep, which then stores what it has.
        run: exec ./chainstep run --seed "$SEED" --shard "$SHARD" --time 30m --keep-going --out chainstep-out
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: chainstep-out
          overwrite: true

  report:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: ./chainstep report shards --out report
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('report/*.md') != '' }}
        run: cat report/*.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report
            shards/**/*.jsonl
          overwrite: true
