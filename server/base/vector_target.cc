#include "server/base/vector_target.h"

#include <hwy/targets.h>

namespace pegbox {

std::vector<int64_t> VectorTargets() { return hwy::SupportedAndGeneratedTargets(); }

std::string VectorTargetName(int64_t target) { return hwy::TargetName(target); }

std::string VectorTargetInUse() { return VectorTargetName(VectorTargets().front()); }

ScopedVectorTarget::ScopedVectorTarget(int64_t target) { hwy::SetSupportedTargetsForTest(target); }

ScopedVectorTarget::~ScopedVectorTarget() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace pegbox
