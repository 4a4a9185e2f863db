//! An object file: each script's code as a function, and the image as data that points to them.

use std::mem::offset_of;

use cranelift_module::{DataDescription, DataId, Linkage, Module, ModuleError, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule, ObjectProduct};
use rbsc_runtime::MachineCode;
use rbsc_runtime::image::{Image, LinkedImage, SYMBOL};

use crate::codegen::{CodegenError, TargetMachine};

const POINTER_SIZE: usize = size_of::<u64>();

/// The bytes of an object file in the target's own format. The image must be for that target.
pub fn object_file(image: Image, target: &TargetMachine) -> Result<Vec<u8>, CodegenError> {
    let triple = target.triple();
    let object =
        assemble(image, target).map_err(|cause| CodegenError::ObjectContent(triple.clone(), cause))?;
    object.emit().map_err(|cause| CodegenError::ObjectFormat(triple.clone(), cause))
}

fn assemble(mut image: Image, target: &TargetMachine) -> Result<ObjectProduct, Box<ModuleError>> {
    let mut module =
        ObjectModule::new(ObjectBuilder::new(target.isa.clone(), "rbsc", default_libcall_names())?);

    let mut functions = data(vec![0; image.scripts.len() * POINTER_SIZE]);
    for (index, (_, code)) in image.scripts.iter_mut().enumerate() {
        let function =
            module.declare_function(&format!("rbsc_think_{index}"), Linkage::Local, &target.signature())?;
        module.define_function_bytes(
            function,
            MachineCode::ALIGNMENT,
            &std::mem::take(&mut code.bytes),
            &[],
        )?;
        let address = module.declare_func_in_data(function, &mut functions);
        functions.write_function_addr((index * POINTER_SIZE) as u32, address);
    }
    let functions = define(&mut module, "rbsc_functions", Linkage::Local, &functions)?;

    let bytes = image.to_bytes();
    let mut fields = vec![0; size_of::<LinkedImage>()];
    fields[offset_of!(LinkedImage, length)..][..size_of::<u64>()]
        .copy_from_slice(&(bytes.len() as u64).to_le_bytes());
    let bytes = define(&mut module, "rbsc_image_bytes", Linkage::Local, &data(bytes))?;

    let mut linked = data(fields);
    for (field, pointee) in
        [(offset_of!(LinkedImage, bytes), bytes), (offset_of!(LinkedImage, functions), functions)]
    {
        let address = module.declare_data_in_data(pointee, &mut linked);
        linked.write_data_addr(field as u32, address, 0);
    }
    define(&mut module, SYMBOL, Linkage::Export, &linked)?;
    Ok(module.finish())
}

fn data(contents: Vec<u8>) -> DataDescription {
    let mut data = DataDescription::new();
    data.define(contents.into());
    data.set_align(POINTER_SIZE as u64);
    data
}

fn define(
    module: &mut ObjectModule,
    name: &str,
    linkage: Linkage,
    data: &DataDescription,
) -> Result<DataId, Box<ModuleError>> {
    let id = module.declare_data(name, linkage, false, false)?;
    module.define_data(id, data)?;
    Ok(id)
}
