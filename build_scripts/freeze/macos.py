"""What Finder needs to know about the app."""

from gnb_desktop import __version__

PROJECT = "gnb-desktop.project"

INFO_PLIST = {
    "CFBundleVersion": __version__,
    "NSHighResolutionCapable": True,
    "LSApplicationCategoryType": "public.app-category.education",
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": PROJECT,
            "UTTypeDescription": "gnb-desktop project",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["gnb"]},
        }
    ],
    # The app owns projects, and accepts any other file or folder without becoming its default.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": name,
            "CFBundleTypeRole": role,
            "LSHandlerRank": rank,
            "LSItemContentTypes": types,
        }
        for name, role, rank, types in (
            ("gnb-desktop project", "Editor", "Owner", [PROJECT]),
            ("Data", "Viewer", "Alternate", ["public.data", "public.folder"]),
        )
    ],
}
