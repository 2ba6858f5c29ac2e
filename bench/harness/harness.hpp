// All that the command line needs: choosing cases, checking a plug-in, timing, and the reports.
#pragma once

#include "harness/cases/catalog.hpp"
#include "harness/cases/selection.hpp"
#include "harness/plugin/plugin_engine.hpp"
#include "harness/plugin/validation.hpp"
#include "harness/report/chart.hpp"
#include "harness/report/compare.hpp"
#include "harness/report/google_benchmark.hpp"
#include "harness/report/json.hpp"
#include "harness/report/rounds.hpp"
#include "harness/report/table.hpp"
