//! Adds an image to an ELF runner as a linker would have: in an allocated section at the end of the last
//! segment.
//!
//! `strip` and `objcopy` lay a file out anew from its sections. They keep such a section, but lose bytes that
//! are only appended, and break a file whose program headers have been moved to make room for a new segment.

use object::elf::{self, FileHeader64, ProgramHeader64, SectionHeader64};
use object::pod::{bytes_of, bytes_of_slice};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{NativeEndian as NE, U32, U64};
use rbsc_runtime::image::SECTION;
use rbsc_runtime::image_locator::ImageLocator;

/// No section outside the segments needs more alignment than this.
const ALIGNMENT: usize = 16;

/// Why a runner cannot take an image.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ElfError {
    Unreadable(object::Error),
    UnusualLayout,
    NoLocator,
}

/// Where the image has been put.
struct ImagePlacement {
    address: u64,
    offset: u64,
    length: u64,
}

/// A section of the runner, with its content if no segment holds that.
struct RunnerSection {
    header: SectionHeader64<NE>,
    unloaded: Option<Vec<u8>>,
}

/// Turns the bytes of the runner into those of an executable with the image inside.
pub(super) fn with_image(mut file: Vec<u8>, image: &[u8]) -> Result<Vec<u8>, ElfError> {
    let runner = &file[..];
    let mut header = *FileHeader64::<NE>::parse(runner).map_err(ElfError::Unreadable)?;
    let mut segments = header.program_headers(NE, runner).map_err(ElfError::Unreadable)?.to_vec();
    let (locator_offset, locator_address) = find_locator(runner, &segments).ok_or(ElfError::NoLocator)?;
    let last = last_segment(&mut segments).ok_or(ElfError::UnusualLayout)?;
    let sections = read_sections(runner, &header).map_err(ElfError::Unreadable)?;

    // The segment ends in zeroes that the file leaves out. They are written now, since the image follows
    // them.
    let stored_end = (last.p_offset(NE) + last.p_filesz(NE)) as usize;
    if stored_end > file.len() {
        return Err(ElfError::UnusualLayout);
    }
    file.truncate(stored_end);
    file.resize((last.p_offset(NE) + last.p_memsz(NE)) as usize, 0);
    let offset = append(&mut file, image);
    let address = last.p_vaddr(NE) + (offset - last.p_offset(NE));
    let placement = ImagePlacement { address, offset, length: image.len() as u64 };
    let grown_size = file.len() as u64 - last.p_offset(NE);
    last.p_filesz.set(NE, grown_size);
    last.p_memsz.set(NE, grown_size);

    append_sections(sections, &mut file, &mut header, &placement);
    let locator = ImageLocator::new(placement.address - locator_address, placement.length);
    overwrite(&mut file, locator_offset, locator.as_bytes());
    overwrite(&mut file, header.e_phoff(NE) as usize, bytes_of_slice(&segments));
    overwrite(&mut file, 0, bytes_of(&header));
    Ok(file)
}

/// The offset and the address of the runner's blank locator.
fn find_locator(runner: &[u8], segments: &[ProgramHeader64<NE>]) -> Option<(usize, u64)> {
    segments.iter().filter(|segment| segment.p_type(NE) == elf::PT_LOAD).find_map(|segment| {
        let index = memchr::memmem::find(segment.data(NE, runner).ok()?, ImageLocator::BLANK.as_bytes())?;
        Some((segment.p_offset(NE) as usize + index, segment.p_vaddr(NE) + index as u64))
    })
}

/// The loaded segment with the highest address, if it is also the last in the file.
fn last_segment(segments: &mut [ProgramHeader64<NE>]) -> Option<&mut ProgramHeader64<NE>> {
    let end = |segment: &ProgramHeader64<NE>| segment.p_offset(NE) + segment.p_filesz(NE);
    let end_of_all = segments.iter().map(end).max()?;
    // The format has them in the order of their addresses.
    let last = segments.iter_mut().rfind(|segment| segment.p_type(NE) == elf::PT_LOAD)?;
    (end(last) == end_of_all).then_some(last)
}

fn read_sections(runner: &[u8], header: &FileHeader64<NE>) -> object::Result<Vec<RunnerSection>> {
    let read = |&header: &SectionHeader64<NE>| {
        let is_loaded = header.sh_flags(NE) & u64::from(elf::SHF_ALLOC) != 0;
        let stays = is_loaded || header.sh_type(NE) == elf::SHT_NULL;
        let unloaded = if stays { None } else { Some(header.data(NE, runner)?.to_vec()) };
        Ok(RunnerSection { header, unloaded })
    };
    header.section_headers(NE, runner)?.iter().map(read).collect()
}

/// Appends the sections that are not loaded, and a section table that also has the image.
fn append_sections(
    old_sections: Vec<RunnerSection>,
    file: &mut Vec<u8>,
    header: &mut FileHeader64<NE>,
    image: &ImagePlacement,
) {
    // The strongest stripping leaves no table.
    if old_sections.is_empty() {
        return;
    }
    let names_index = usize::from(header.e_shstrndx(NE));
    let (mut sections, mut image_name) = (Vec::new(), 0);
    for (index, RunnerSection { header: mut section, unloaded }) in old_sections.into_iter().enumerate() {
        if let Some(mut content) = unloaded {
            if index == names_index {
                image_name = content.len() as u32;
                content.extend(SECTION.bytes().chain([0]));
                section.sh_size.set(NE, content.len() as u64);
            }
            section.sh_offset.set(NE, append(file, &content));
        }
        sections.push(section);
    }
    sections.push(image_section(image_name, image));
    header.e_shoff.set(NE, append(file, bytes_of_slice(&sections)));
    header.e_shnum.set(NE, sections.len() as u16);
}

fn image_section(name: u32, image: &ImagePlacement) -> SectionHeader64<NE> {
    SectionHeader64 {
        sh_name: U32::new(NE, name),
        sh_type: U32::new(NE, elf::SHT_PROGBITS),
        sh_flags: U64::new(NE, (elf::SHF_ALLOC | elf::SHF_WRITE).into()),
        sh_addr: U64::new(NE, image.address),
        sh_offset: U64::new(NE, image.offset),
        sh_size: U64::new(NE, image.length),
        sh_link: U32::new(NE, 0),
        sh_info: U32::new(NE, 0),
        sh_addralign: U64::new(NE, ALIGNMENT as u64),
        sh_entsize: U64::new(NE, 0),
    }
}

/// Adds bytes at an aligned offset, and gives that.
fn append(file: &mut Vec<u8>, bytes: &[u8]) -> u64 {
    let offset = file.len().next_multiple_of(ALIGNMENT);
    file.resize(offset, 0);
    file.extend_from_slice(bytes);
    offset as u64
}

fn overwrite(file: &mut [u8], offset: usize, bytes: &[u8]) {
    file[offset..][..bytes.len()].copy_from_slice(bytes);
}
