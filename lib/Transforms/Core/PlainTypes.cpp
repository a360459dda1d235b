#include "tessera/Transforms/Core/Passes.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_NORMALIZEADDRESSSPACES
#define GEN_PASS_DEF_TRANSFORMBFPTYPES
#include "tessera/Transforms/Core/Passes.h.inc"

namespace {

template <typename Replacement>
void replaceTypes(Operation *root, Replacement replacement) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(std::move(replacement));
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

struct NormalizeAddressSpaces : impl::NormalizeAddressSpacesBase<NormalizeAddressSpaces> {
  void runOnOperation() override {
    replaceTypes(getOperation(), [](MemRefType type) -> Type {
      return MemRefType::get(type.getShape(), type.getElementType(), type.getLayout());
    });
  }
};

struct TransformBfpTypes : impl::TransformBfpTypesBase<TransformBfpTypes> {
  void runOnOperation() override {
    replaceTypes(getOperation(), [](aiex::BlockFloatType type) -> Type {
      return IntegerType::get(type.getContext(), type.getBits());
    });
  }
};

} // namespace
} // namespace tessera
