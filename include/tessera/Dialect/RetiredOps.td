// Retired ops of `aie`. The first passes of a compile lower them.
include "tessera/Dialect/Attributes.td"

def ObjectFifoRegisterProcessOp : AieOp<"objectfifo.register_process"> {
  let summary = "Generates a core's loop of acquire, call and release";
  let description = [{
    The two constant tensors give the objects acquired and released on each of `length` passes. A
    tensor of one entry applies to all of them.
  }];
  let arguments = (ins FifoPort:$port, FlatSymbolRefAttr:$objFifo_name, I32Tensor:$acquirePatternTensor,
                       I32Tensor:$releasePatternTensor, FlatSymbolRefAttr:$callee, Index:$length);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` $port `,` $acquirePatternTensor `:` type($acquirePatternTensor) `,`
    $releasePatternTensor `:` type($releasePatternTensor) `,` $callee `,` $length `)`
  }];
  let hasVerifier = 1;
}
