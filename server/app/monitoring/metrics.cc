#include "server/app/monitoring/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "server/app/monitoring/log.h"
#include "server/base/vector_target.h"

namespace pegbox::app {
namespace {

using prometheus::MetricFamily;
using prometheus::Registry;

struct MethodSeries {
  std::map<api::StatusCode, prometheus::Counter*> calls;  // By status code.
  prometheus::Histogram* seconds = nullptr;
};

// One for each of api::Methods().
std::vector<MethodSeries> AddMethodSeries(Registry& registry) {
  auto& calls = prometheus::BuildCounter()
                    .Name("pegbox_calls_total")
                    .Help("Calls that have ended")
                    .Register(registry);
  auto& seconds = prometheus::BuildHistogram()
                      .Name("pegbox_call_duration_seconds")
                      .Help("Time from a request's arrival to its reply")
                      .Register(registry);
  const prometheus::Histogram::BucketBoundaries buckets = {1e-5, 1e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1,
                                                           0.3,  1,    3,    10,   30,   60};
  std::vector<MethodSeries> all;
  for (const api::Method& method : api::Methods()) {
    const std::string name(method.name());
    MethodSeries& series = all.emplace_back();
    series.seconds = &seconds.Add({{"rpc", name}}, buckets);
    // Each series starts at 0, so that rate() sees the first call.
    for (const api::StatusCode code : api::kStatusCodes) {
      series.calls[code] = &calls.Add({{"rpc", name}, {"status", absl::StatusCodeToString(code)}});
    }
  }
  return all;
}

size_t ResidentBytes() {
  size_t mapped_pages = 0;
  size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

// Reads the engine's own accounts, at each scrape.
std::vector<MetricFamily> CollectEngine(const engine::Engine& engine, const TlsFiles* tls) {
  Registry registry;
  const auto gauge = [&](const char* name, const char* help, auto value,
                         const prometheus::Labels& labels = {}) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(labels).Set(
        static_cast<double>(value));
  };
  const auto counter = [&](const char* name, const char* help, uint64_t value,
                           const prometheus::Labels& labels = {}) {
    prometheus::BuildCounter().Name(name).Help(help).Register(registry).Add(labels).Increment(
        static_cast<double>(value));
  };

  const engine::Engine::Stats stats = engine.stats();
  counter("pegbox_cache_hits_total", "Questions whose table was in memory", stats.table_hits);
  counter("pegbox_cache_misses_total", "Questions whose table was not", stats.table_misses);
  for (const auto& [name, queue] :
       {std::pair("short", stats.short_queue), std::pair("long", stats.long_queue)}) {
    const prometheus::Labels labels = {{"class", name}};
    gauge("pegbox_queue_depth", "Calls waiting for a worker", queue.load.waiting, labels);
    gauge("pegbox_queue_calls", "Calls in flight", queue.calls, labels);
    gauge("pegbox_queue_bytes", "Memory charged to calls in flight", queue.queue_bytes, labels);
    gauge("pegbox_busy_workers", "Workers that are running", queue.load.busy, labels);
    gauge("pegbox_cache_bytes", "Cached tables and working space", queue.pool.used_bytes, labels);
    counter("pegbox_cache_builds_total", "Tables built for calls", queue.pool.builds, labels);
    counter("pegbox_cache_evictions_total", "Tables evicted", queue.pool.evictions, labels);
  }
  gauge("pegbox_warm_bytes", "Warm tables", engine.warm_tables().bytes());
  gauge("pegbox_memory_limit_bytes", "The flag --memory", engine.options().memory_bytes);
  counter("pegbox_log_dropped_lines_total", "Log lines that standard error did not take",
          DroppedLogLines());
  gauge("process_resident_memory_bytes", "Resident memory", ResidentBytes());
  gauge("pegbox_build_info", "Always 1", 1,
        {{"version", PEGBOX_VERSION}, {"instruction_set", VectorTargetInUse()}});
  if (tls != nullptr) {
    gauge("pegbox_tls_certificate_expiry_timestamp_seconds", "When the certificate in use ends",
          tls->expiry());
    gauge("pegbox_tls_renewal_refused", "1 while the TLS files are bad, and older ones are in use",
          tls->renewal_is_refused());
  }
  return registry.Collect();
}

}  // namespace

struct Metrics::Parts {
  const engine::Engine& engine;
  const TlsFiles* tls;
  Registry registry{};
  std::vector<MethodSeries> methods = AddMethodSeries(registry);
};

Metrics::Metrics(const engine::Engine& engine, const TlsFiles* tls)
    : parts_(new Parts{engine, tls}) {}

Metrics::~Metrics() = default;

std::string Metrics::Text() const {
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(parts_->registry.Collect()) +
         serializer.Serialize(CollectEngine(parts_->engine, parts_->tls));
}

void Metrics::Count(const api::FinishedCall& call) {
  const MethodSeries& series = parts_->methods[&call.method - api::Methods().data()];
  series.calls.at(call.status.code)->Increment();
  series.seconds->Observe(std::chrono::duration<double>(call.Elapsed()).count());
}

}  // namespace pegbox::app
