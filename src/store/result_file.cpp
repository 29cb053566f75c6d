#include "store/result_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "nimsweep/error.hpp"
#include "store/cell_checks.hpp"
#include "store/descriptor.hpp"
#include "store/format.hpp"
#include "store/graph.hpp"
#include "store/side_files.hpp"

namespace nimsweep {

namespace fs = std::filesystem;
using h5::check;
using h5::Handle;

struct OpenFile {
    Descriptor descriptor;
    Handle file;
    Handle cells;
    h5::Shape shape;

    void open_cells() {
        cells = Handle(H5Dopen2(*file, kCellsName, H5P_DEFAULT));
        shape = h5::shape_of(cells);
    }

    // Cuts a run of cells into the boxes that HDF5 can select, and calls
    // transfer(memory space, file space, cells before the box) for each.
    template <class Transfer>
    void for_each_box(Range run, const Transfer& transfer) const;
};

namespace {

constexpr hsize_t kPage = 4096;
constexpr std::uint64_t kScanCells = 1U << 18;
constexpr std::uint64_t kMostCellsToRehearse = 1U << 21;
constexpr std::uint64_t kLargestBox = 1U << 26;  // MPI-IO fails on single writes near 2 GB.

// Parallel HDF5 serves one thread at a time, and a run may read one file while it writes another.
std::mutex transfer_mutex;

Handle access_settings() {
    h5::start();
    Handle settings(H5Pcreate(H5P_FILE_ACCESS));
    // Newer libraries default to a superblock that a killed writer leaves marked as open.
    check(H5Pset_libver_bounds(*settings, H5F_LIBVER_EARLIEST, H5F_LIBVER_V18));
#if H5_VERSION_GE(1, 12, 1) || (H5_VERSION_GE(1, 10, 7) && !H5_VERSION_GE(1, 11, 0))
    // HDF5's own lock would shut readers out, and fails on some cluster file systems.
    check(H5Pset_file_locking(*settings, false, true));
#endif
    return settings;
}

Handle lay_out_file(const fs::path& path, const Handle& settings, const Experiment& experiment,
                    const std::string& command) {
    // Aligned, however few the cells, so that a killed write cannot tear one across two pages.
    const hsize_t cell_bytes = experiment.grid.cells() * sizeof(double);
    check(H5Pset_alignment(*settings, std::min(kPage, cell_bytes), kPage));
    Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *settings));
    lay_out(file, experiment, command);
    return file;
}

// Those who could read or write the old file, and no others, may do so with the new one.
void copy_permissions(const fs::path& from, const Descriptor& to) {
    struct stat old {};
    if (::stat(from.c_str(), &old) != 0) return;
    const bool has_group = ::fchown(to.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(to.number(), (old.st_mode & (has_group ? 0777U : 0707U)) | S_IRUSR | S_IWUSR);
}

std::unique_ptr<OpenFile> open_to_read(const fs::path& path) {
    auto open = std::make_unique<OpenFile>();
    try {
        open->descriptor = Descriptor(path, O_RDONLY | O_NONBLOCK);
        if (!fs::is_regular_file(path)) throw InputError("this is not a regular file");
        open->file = Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, *access_settings()));
    } catch (const std::system_error& error) {
        throw InputError("cannot read the file: " + error.code().message());
    } catch (const h5::Error& error) {
        const std::string_view reason = error.what();
        if (reason.find("signature") != std::string_view::npos) {
            throw InputError("this is not an HDF5 file, so not a nimsweep result");
        }
        throw InputError(fmt::format("the file is damaged: {}", reason));
    }
    return open;
}

Header read_and_open_cells(OpenFile& open) {
    try {
        Header header = read_header(open.file);
        open.open_cells();
        check_cell_layout(open.file, open.cells);
        return header;
    } catch (const h5::Error& error) {
        throw InputError(fmt::format("the file is damaged: {}", error.what()));
    }
}

}  // namespace

template <class Transfer>
void OpenFile::for_each_box(Range run, const Transfer& transfer) const {
    const std::lock_guard lock(transfer_mutex);
    const Handle file_space(H5Dget_space(*cells));
    for (std::uint64_t cell = run.begin; cell < run.end;) {
        const std::uint64_t room = std::min(run.end - cell, kLargestBox);
        h5::Shape corner(shape.size());
        h5::Shape extent(shape.size(), 1);
        std::uint64_t rest = cell;
        std::uint64_t size = 1;
        bool growing = true;  // A box takes in a further axis only if it spans all later ones.
        for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
            corner[axis] = rest % shape[axis];
            if (!growing) continue;
            extent[axis] = std::min<hsize_t>(shape[axis] - corner[axis], room / size);
            size *= extent[axis];
            growing = extent[axis] == shape[axis];
        }
        check(H5Sselect_hyperslab(*file_space, H5S_SELECT_SET, corner.data(), nullptr,
                                  extent.data(), nullptr));
        transfer(h5::make_space(extent), file_space, cell - run.begin);
        cell += size;
    }
}

double file_bytes(const Experiment& experiment, const std::string& command) {
    const Grid& grid = experiment.grid;
    const double graph = stored_graph_bytes(experiment.match.ruleset());
    if (grid.cells() <= kMostCellsToRehearse && graph <= kMostCellsToRehearse * sizeof(double)) {
        const Handle settings = access_settings();
        check(H5Pset_fapl_core(*settings, kPage, false));
        const Handle file = lay_out_file("/dev/null/in memory", settings, experiment, command);
        check(H5Fflush(*file, H5F_SCOPE_LOCAL));
        return static_cast<double>(check(H5Fget_file_image(*file, nullptr, 0)));
    }
    auto numbers = static_cast<double>(grid.cells());
    double pages = 8;  // Metadata, and the padding that aligns it.
    for (const hsize_t length : shape_of(grid)) {
        numbers += static_cast<double>(length);
        pages += 3;
    }
    return numbers * sizeof(double) + pages * kPage + graph;
}

void create_result_file(const fs::path& path, const Experiment& experiment,
                        const std::string& command) {
    const fs::path draft = draft_path(path);
    try {
        fs::remove(draft);
        const Descriptor new_file(draft, O_WRONLY | O_CREAT);
        copy_permissions(path, new_file);
        lay_out_file(draft, access_settings(), experiment, command).close();
        new_file.sync();
        fs::rename(draft, path);
    } catch (const std::exception& error) {
        ::unlink(draft.c_str());
        throw std::runtime_error(fmt::format("cannot create the file: {}", error.what()));
    }
    const fs::path folder = fs::absolute(path).parent_path();
    if (::access(folder.c_str(), R_OK) == 0) Descriptor(folder, O_RDONLY).sync();
}

ResultReader::ResultReader(const fs::path& path)
    : file_(open_to_read(path)), header_(read_and_open_cells(*file_)) {}

ResultReader::~ResultReader() = default;

void ResultReader::scan(
    const std::function<void(std::uint64_t, std::span<const double>)>& visit) const {
    const std::uint64_t cells = header_.experiment.grid.cells();
    for (std::uint64_t first = 0; first < cells; first += kScanCells) {
        visit(first, read({first, std::min(first + kScanCells, cells)}));
    }
}

std::vector<double> ResultReader::read(Range cells) const {
    std::vector<double> values(cells.size());
    file_->for_each_box(cells,
                        [&](const Handle& memory, const Handle& space, std::uint64_t before) {
                            check(H5Dread(*file_->cells, H5T_NATIVE_DOUBLE, *memory, *space,
                                          H5P_DEFAULT, &values[before]));
                        });
    check_cell_values(values);
    return values;
}

std::vector<Range> ResultReader::missing() const {
    std::vector<Range> runs;
    scan([&](std::uint64_t first, std::span<const double> values) {
        const auto is_missing = [](double value) { return std::isnan(value); };
        const auto cell_of = [&](auto value) {
            return first + static_cast<std::uint64_t>(value - values.begin());
        };
        for (auto gap = std::ranges::find_if(values, is_missing); gap != values.end();) {
            const auto gap_end = std::find_if_not(gap, values.end(), is_missing);
            if (runs.empty() || runs.back().end < cell_of(gap)) runs.push_back({cell_of(gap), 0});
            runs.back().end = cell_of(gap_end);
            gap = std::find_if(gap_end, values.end(), is_missing);
        }
    });
    return runs;
}

bool ResultReader::can_be_finished() const {
    return is_writable_in_place(file_->cells);
}

bool ResultReader::is_precise() const {
    return has_full_precision(file_->cells);
}

ResultWriter::ResultWriter(const fs::path& path)
    : path_(path), file_(std::make_unique<OpenFile>()) {
    file_->descriptor = Descriptor(path, O_RDWR);
    bytes_ = file_->descriptor.status().st_size;
    check_nfs_locks(file_->descriptor);
}

ResultWriter::~ResultWriter() {
    file_->cells.release();
    file_->file.release();
}

void ResultWriter::open(MPI_Comm ranks) {
    // ROMIO takes what precedes a colon for the name of a file system.
    const fs::path alias = fmt::format("/proc/self/fd/{}", file_->descriptor.number());
    const bool use_alias = path_.native().find(':') != std::string::npos && fs::exists(alias);
    const Handle settings = access_settings();
    check(H5Pset_fapl_mpio(*settings, ranks, MPI_INFO_NULL));
    // Otherwise every rank reads the same metadata from the disk.
    check(H5Pset_all_coll_metadata_ops(*settings, true));
    file_->file = Handle(H5Fopen((use_alias ? alias : path_).c_str(), H5F_ACC_RDWR, *settings));
    file_->open_cells();
}

void ResultWriter::write(std::uint64_t first_cell, std::span<const double> values) {
    file_->for_each_box({first_cell, first_cell + values.size()},
                        [&](const Handle& memory, const Handle& space, std::uint64_t before) {
                            check(H5Dwrite(*file_->cells, H5T_NATIVE_DOUBLE, *memory, *space,
                                           H5P_DEFAULT, &values[before]));
                        });
}

void ResultWriter::check_in_place() const {
    if (!file_->descriptor.is_at(path_)) {
        throw std::runtime_error("the file was removed, renamed or replaced during the run");
    }
    if (file_->descriptor.status().st_size < bytes_) {
        throw std::runtime_error("another program cut the file short during the run");
    }
}

void ResultWriter::sync() {
    file_->descriptor.sync();
}

void ResultWriter::close() {
    file_->cells = Handle();
    file_->file.close();
}

}  // namespace nimsweep
